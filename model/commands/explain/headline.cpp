#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "commands/explain/contest.h"
#include "output/figures.h"
#include "settings/units.h"

namespace spinlab {
namespace {

using Evidence = RateGap::Evidence;

constexpr std::size_t most_ranked = 12;

class ContestTeller {
 public:
  ContestTeller(const Experiment& experiment, const Contest& contest, const SummaryAt& summary_at)
      : experiment_(experiment), contest_(contest), summary_at_(summary_at), widest_(contest.widest) {}

  [[nodiscard]] Sentences tell() const {
    const Summary slow = summary_at_(widest_.slow.index);
    const Summary fast = summary_at_(widest_.fast.index);
    const auto slow_program = experiment_.point(slow.index).shared.program;
    const auto fast_program = experiment_.point(fast.index).shared.program;
    const std::string slow_name = name_of(widest_.slow, widest_.fast);
    if (widest_.evidence() == Evidence::noise) {
      Sentences sentences = describe_point(slow, *slow_program);
      sentences[0] = "With " + slow_name + ": " + sentences[0];
      sentences.insert(sentences.begin(), tie());
      return sentences;
    }
    Sentences sentences = describe_gap({slow, *slow_program, slow_name},
                                       {fast, *fast_program, name_of(widest_.fast, widest_.slow)});
    sentences.insert(sentences.begin(), {headline(), doubt()});
    sentences.push_back(ranking());
    std::erase(sentences, "");
    return sentences;
  }

 private:
  // The values of the axes that `point` shares with `other`, or those that it does not.
  [[nodiscard]] std::vector<PointParam> params_of(const PointRate& point, const PointRate& other,
                                                  bool shared) const {
    const std::vector<PointParam> own = summary_at_(point.index).params;
    const std::vector<PointParam> others = summary_at_(other.index).params;
    const std::vector<std::size_t> sizes = experiment_.axis_sizes();
    std::vector<PointParam> params;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
      if (sizes[axis] > 1 && (own[axis] == others[axis]) == shared) params.push_back(own[axis]);
    }
    return params;
  }

  // A case goes by the name that the experiment gave it.
  [[nodiscard]] std::string name_of(const PointRate& point, const PointRate& other) const {
    const std::vector<PointParam> params = params_of(point, other, false);
    return params.size() == 1 && params[0].key == case_key ? params[0].text : label_of(params);
  }

  // Such as "At threads=8, ", or nothing.
  [[nodiscard]] std::string setting_of(const RateGap& gap, const std::string& at) const {
    const std::string label = label_of(params_of(gap.slow, gap.fast, true));
    return label.empty() ? "" : at + " " + label + ", ";
  }

  [[nodiscard]] std::string claim(const RateGap& gap) const {
    const bool is_loss =
        contest_.is_against_baseline && experiment_.baseline_of(gap.slow.index) == gap.fast.index;
    const PointRate& subject = is_loss ? gap.slow : gap.fast;
    const PointRate& rival = is_loss ? gap.fast : gap.slow;
    const std::string name = name_of(subject, rival);
    const std::string other =
        name_of(rival, subject) + (contest_.is_against_baseline ? ", the baseline" : "");
    if (gap.slow.mean == 0) {
      return fmt::format("{} does {} operations/s, and {} finishes none", name_of(gap.fast, gap.slow),
                         short_number(gap.fast.mean), name_of(gap.slow, gap.fast));
    }
    return fmt::format("{} {} {}{} times as fast as {} ({} against {} operations/s)", name,
                       gap.evidence() == Evidence::size ? "seems" : "is", is_loss ? "only " : "",
                       short_number(subject.mean / rival.mean), other, short_number(subject.mean),
                       short_number(rival.mean));
  }

  [[nodiscard]] std::string headline() const {
    std::string text = setting_of(widest_, "At") + claim(widest_) + ".";
    if (contest_.contrary)
      return text + " But " + setting_of(*contest_.contrary, "at") + claim(*contest_.contrary) + ".";
    return text + fall_after_peak();
  }

  // Along a number, the widest gap may be the rise to a peak, which is half of the answer.
  [[nodiscard]] std::string fall_after_peak() const {
    const auto position = [&](const PointRate& rate) {
      const PointRate& other = rate.index == widest_.fast.index ? widest_.slow : widest_.fast;
      const std::vector<PointParam> params = params_of(rate, other, false);
      return params.size() == 1 && is_number(params[0]) ? parse_real(params[0].literal) : no_value;
    };
    if (!(position(widest_.slow) < position(widest_.fast))) return "";
    const PointRate* last = &widest_.fast;
    double furthest = position(*last);
    for (const PointRate& rate : contest_.field) {
      if (const double own = position(rate); own > furthest) std::tie(last, furthest) = std::pair(&rate, own);
    }
    if (RateGap{*last, widest_.fast}.evidence() == Evidence::noise) return "";
    return fmt::format(" Beyond that it falls, to {} at {}.", short_number(last->mean),
                       name_of(*last, widest_.fast));
  }

  [[nodiscard]] std::string tie() const {
    return fmt::format(
        "{} within the noise. {}{} does {} operations/s, and {} does {}.",
        contest_.is_against_baseline ? "Every difference from the baseline is" : "Every difference is",
        setting_of(widest_, "The widest is at"), name_of(widest_.fast, widest_.slow),
        short_number(widest_.fast.mean), name_of(widest_.slow, widest_.fast),
        short_number(widest_.slow.mean));
  }

  [[nodiscard]] std::string doubt() const {
    switch (widest_.evidence()) {
      case Evidence::size:
        return "The replicas disagree too much to be sure of that. Raise `replicas`, or lengthen `duration`.";
      case Evidence::replicas:
        return "Every replica agrees on which is faster, but the 95% intervals overlap, so the ratio is "
               "rough. "
               "Raise `replicas`.";
      case Evidence::intervals:
      case Evidence::noise: break;
    }
    const bool is_unmeasured = widest_.slow.mean > 0 && std::isnan(widest_.slow.ci95 + widest_.fast.ci95);
    return is_unmeasured ? "With a single replica to go by, nothing shows how much of that is noise." : "";
  }

  [[nodiscard]] std::string ranking() const {
    std::string widest =
        contest_.comparisons > 1
            ? fmt::format("The first gap above is the widest of {} comparisons.", contest_.comparisons)
            : "";
    const std::vector<PointRate>& field = contest_.field;
    if (field.size() <= 2) return widest;
    std::vector<std::string> places;
    for (std::size_t i = 0; i < std::min(field.size(), most_ranked); ++i)
      places.push_back(name_of(field[i], field[i == 0 ? 1 : 0]) + " (" + short_number(field[i].mean) + ")");
    return fmt::format("{}{} fastest down: {}{}.", widest, widest.empty() ? "From the" : " There, from the",
                       fmt::join(places, ", "), field.size() > most_ranked ? ", and more" : "");
  }

  const Experiment& experiment_;
  const Contest& contest_;
  const SummaryAt& summary_at_;
  const RateGap& widest_;
};

}  // namespace

Sentences describe_contest(const Experiment& experiment, const Contest& contest,
                           const SummaryAt& summary_at) {
  return ContestTeller(experiment, contest, summary_at).tell();
}

}  // namespace spinlab
