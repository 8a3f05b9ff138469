#include "checker/axioms.h"

#include <algorithm>
#include <bit>

namespace spinlab::axioms {
namespace {

constexpr int most_events = 24;

struct Relation {
  unsigned rows[most_events] = {};

  void add(int from, int to) { rows[from] |= 1U << to; }
  [[nodiscard]] bool has(int from, int to) const { return (rows[from] >> to & 1) != 0; }
};

Relation operator|(Relation a, const Relation& b) {
  for (int i = 0; i < most_events; ++i) a.rows[i] |= b.rows[i];
  return a;
}

Relation operator&(Relation a, const Relation& b) {
  for (int i = 0; i < most_events; ++i) a.rows[i] &= b.rows[i];
  return a;
}

// Composition.
Relation operator*(const Relation& a, const Relation& b) {
  Relation result;
  for (int i = 0; i < most_events; ++i) {
    for (unsigned rest = a.rows[i]; rest != 0; rest &= rest - 1)
      result.rows[i] |= b.rows[std::countr_zero(rest)];
  }
  return result;
}

Relation closure(Relation r) {
  for (int via = 0; via < most_events; ++via) {
    if (r.rows[via] == 0) continue;
    for (unsigned& row : r.rows) row |= (row >> via & 1) != 0 ? r.rows[via] : 0;
  }
  return r;
}

Relation maybe(Relation r) {
  for (int i = 0; i < most_events; ++i) r.add(i, i);
  return r;
}

bool is_irreflexive(const Relation& r) {
  for (int i = 0; i < most_events; ++i) {
    if ((r.rows[i] >> i & 1) != 0) return false;
  }
  return true;
}

enum class Kind { read, write, fence };

struct Node {
  Kind kind;
  int thread;  // none for a first value
  int word;    // none for a fence
  Order order;
  Operation operation;
  bool is_of_atomic = false;  // its read and its write are neighbours
};

// All graphs in which a chosen set of the CASes succeed.
class Graphs {
 public:
  Graphs(const Litmus& litmus, unsigned successes, std::set<std::vector<Word>>& found)
      : found_(found), orders_(litmus.words) {
    for (int word = 0; word < litmus.words; ++word)
      nodes_.push_back({Kind::write, none, word, Order::relaxed});
    for (int thread = 0; thread < std::ssize(litmus.threads); ++thread) {
      for (const Operation& o : litmus.threads[thread]) {
        const bool fails = o.op == Op::cas && (successes & 1) == 0;
        if (o.op == Op::cas) successes >>= 1;
        if (o.op == Op::fence) {
          nodes_.push_back({Kind::fence, thread, none, o.order});
          continue;
        }
        const bool is_atomic = o.op != Op::load && o.op != Op::store && !fails;
        if (o.op != Op::store)
          nodes_.push_back({Kind::read, thread, o.word, fails ? o.failure_order : o.order, o, is_atomic});
        if (o.op == Op::store || is_atomic)
          nodes_.push_back({Kind::write, thread, o.word, o.order, o, is_atomic});
      }
    }
    source_.resize(nodes_.size());
    for (int a = 0; a < std::ssize(nodes_); ++a) describe(a);
  }

  bool has_race = false;

  void choose_orders(std::size_t word = 0) {
    if (word == orders_.size()) return choose_sources(0);
    do {
      choose_orders(word + 1);
    } while (std::next_permutation(orders_[word].begin() + 1, orders_[word].end()));
  }

 private:
  void describe(int a) {
    const Node& node = nodes_[a];
    if (node.kind == Kind::write) orders_[node.word].push_back(a);
    if (node.kind == Kind::write) writes_.add(a, a);
    if (node.kind == Kind::fence) fences_.add(a, a);
    if (node.kind != Kind::read && releases(node.order)) releasing_.add(a, a);
    if (node.kind != Kind::write && acquires(node.order)) acquiring_.add(a, a);
    if (node.order == Order::seq_cst) seq_cst_.add(a, a);
    if (node.order != Order::plain) atomics_.add(a, a);
    has_plain_ |= node.order == Order::plain;
    if (node.kind == Kind::read && node.is_of_atomic) rmw_.add(a, a + 1);
    for (int b = 0; b < std::ssize(nodes_); ++b) {
      (node.word != none && node.word == nodes_[b].word ? same_word_ : other_word_).add(a, b);
      if (a < b && nodes_[b].thread != none && (node.thread == none || node.thread == nodes_[b].thread))
        sb_.add(a, b);
    }
  }

  void choose_sources(int read) {
    if (read == std::ssize(nodes_)) return judge();
    if (nodes_[read].kind != Kind::read) return choose_sources(read + 1);
    const std::vector<int>& order = orders_[nodes_[read].word];
    for (std::size_t i = 0; i < order.size(); ++i) {
      // Atomicity.
      if (nodes_[read].is_of_atomic && (i + 1 == order.size() || order[i + 1] != read + 1)) continue;
      source_[read] = order[i];
      choose_sources(read + 1);
    }
  }

  [[nodiscard]] Word value_of(int a) const {
    const Node& node = nodes_[a];
    if (node.kind == Kind::read) return value_of(source_[a]);
    return node.operation.value + (node.operation.op == Op::fetch_add ? value_of(a - 1) : 0);
  }

  void judge() {
    std::vector<Word> outcome;
    outcome.reserve(nodes_.size());
    Relation mo;
    for (const std::vector<int>& order : orders_) {
      outcome.push_back(value_of(order.back()));
      for (std::size_t i = 1; i < order.size(); ++i) mo.add(order[i - 1], order[i]);
    }
    Relation rf;
    Relation reads_from;
    for (int a = 0; a < std::ssize(nodes_); ++a) {
      const Node& node = nodes_[a];
      if (node.kind != Kind::read) continue;
      outcome.push_back(value_of(a));
      if (node.operation.op == Op::cas && (outcome.back() == node.operation.expected) != node.is_of_atomic)
        return;
      if (node.operation.awaits && outcome.back() != node.operation.expected) return;
      rf.add(source_[a], a);
      reads_from.add(a, source_[a]);
    }
    if (has_race || (!has_plain_ && found_.contains(outcome))) return;
    mo = closure(mo);
    if (is_consistent(rf, mo, reads_from * mo)) found_.insert(outcome);
  }

  [[nodiscard]] bool is_consistent(const Relation& rf, const Relation& mo, const Relation& rb) {
    const Relation eco = closure(rf | mo | rb);
    if (!is_irreflexive(closure(sb_ | rf)) || !is_irreflexive(sb_ * eco)) return false;
    const Relation rs = writes_ * maybe(sb_ & same_word_) * (writes_ & atomics_) * maybe(closure(rf * rmw_));
    const Relation sw =
        releasing_ * maybe(fences_ * sb_) * rs * rf * atomics_ * maybe(sb_ * fences_) * acquiring_;
    const Relation hb = closure(sb_ | sw);
    if (!is_irreflexive(hb * maybe(eco))) return false;
    const Relation apart = sb_ & other_word_;
    const Relation scb = sb_ | (apart * hb * apart) | (hb & same_word_) | mo | rb;
    const Relation full = fences_ & seq_cst_;
    const Relation base = (seq_cst_ | (full * maybe(hb))) * scb * (seq_cst_ | (maybe(hb) * full));
    if (!is_irreflexive(closure(base | (full * (hb | (hb * eco * hb)) * full)))) return false;
    has_race = has_unordered_conflict(hb);
    return true;
  }

  [[nodiscard]] bool has_unordered_conflict(const Relation& hb) const {
    for (int a = 0; a < std::ssize(nodes_); ++a) {
      for (int b = 0; b < a; ++b) {
        const bool conflict = same_word_.has(a, b) && (writes_.has(a, a) || writes_.has(b, b));
        if (conflict && !(atomics_.has(a, a) && atomics_.has(b, b)) && !hb.has(a, b) && !hb.has(b, a))
          return true;
      }
    }
    return false;
  }

  std::set<std::vector<Word>>& found_;
  std::vector<Node> nodes_;
  std::vector<std::vector<int>> orders_;  // of each word's writes
  std::vector<int> source_;               // of each read
  Relation sb_, rmw_, same_word_, other_word_, writes_, fences_, releasing_, acquiring_, seq_cst_, atomics_;
  bool has_plain_ = false;
};

}  // namespace

std::optional<std::set<std::vector<Word>>> outcomes(const Litmus& litmus) {
  std::ptrdiff_t compares = 0;
  for (const auto& thread : litmus.threads) compares += std::ranges::count(thread, Op::cas, &Operation::op);
  std::set<std::vector<Word>> found;
  for (unsigned successes = 0; successes < 1U << compares; ++successes) {
    Graphs graphs(litmus, successes, found);
    graphs.choose_orders();
    if (graphs.has_race) return std::nullopt;
  }
  return found;
}

}  // namespace spinlab::axioms
