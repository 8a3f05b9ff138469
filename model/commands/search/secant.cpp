#include "commands/search/secant.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>

namespace spinlab {
namespace {

using Eigen::MatrixXd;

MatrixXd column_of(const std::vector<double>& values) {
  return Eigen::Map<const MatrixXd>(values.data(), std::ssize(values), 1);
}

// A little damping picks the least solution where there are many, and steadies one that noise would decide.
MatrixXd least_squares(const MatrixXd& left, const MatrixXd& right) {
  constexpr double damping = 1e-4;
  MatrixXd normal = left.transpose().lazyProduct(left);
  normal.diagonal().array() += damping * normal.trace();
  const MatrixXd projected = left.transpose().lazyProduct(right);
  return normal.ldlt().solve(projected);
}

}  // namespace

std::vector<double> secant_step(const Residuals& here, const std::vector<Residuals>& neighbours) {
  MatrixXd moves(neighbours.size(), here.place.size());
  MatrixXd changes(neighbours.size(), here.errors.size());
  for (Eigen::Index row = 0; row < moves.rows(); ++row) {
    const MatrixXd move = column_of(neighbours[row].place) - column_of(here.place);
    const double weight = 1 / (move.norm() * std::sqrt(move.norm()));
    moves.row(row) = weight * move.transpose();
    changes.row(row) = weight * (column_of(neighbours[row].errors) - column_of(here.errors)).transpose();
  }
  const MatrixXd slopes = least_squares(moves, changes).transpose();
  const MatrixXd step = least_squares(slopes, -column_of(here.errors));
  return {step.data(), step.data() + step.size()};
}

}  // namespace spinlab
