#include "kernel/task_tree.h"

#include <algorithm>
#include <cstdint>

#include <utility>
#include "engine/random.h"

namespace spinlab {
namespace {

// A hash of the id. It shapes the tree and has no effect on any answer.
std::uint64_t priority(const Task& task) {
  return Random(task.id).next();
}

bool precedes(const Task& a, const Task& b) {
  return a.key < b.key || (a.key == b.key && a.id < b.id);
}

Task* refreshed(Task* node) {
  node->least_vruntime = node->vruntime;
  for (const Task* child : {node->left, node->right}) {
    if (child != nullptr) node->least_vruntime = std::min(node->least_vruntime, child->least_vruntime);
  }
  return node;
}

void split(Task* node, const Task& at, Task*& before, Task*& after) {
  if (node == nullptr) {
    before = after = nullptr;
  } else if (precedes(*node, at)) {
    split(node->right, at, node->right, after);
    before = refreshed(node);
  } else {
    split(node->left, at, before, node->left);
    after = refreshed(node);
  }
}

Task* joined(Task* before, Task* after) {
  if (before == nullptr) return after;
  if (after == nullptr) return before;
  if (priority(*before) > priority(*after)) {
    before->right = joined(before->right, after);
    return refreshed(before);
  }
  after->left = joined(before, after->left);
  return refreshed(after);
}

Task* with(Task* node, Task& task) {
  if (node == nullptr || priority(task) > priority(*node)) {
    split(node, task, task.left, task.right);
    return refreshed(&task);
  }
  Task*& side = precedes(task, *node) ? node->left : node->right;
  side = with(side, task);
  return refreshed(node);
}

Task* without(Task* node, const Task& task) {
  if (node == &task) return joined(node->left, node->right);
  Task*& side = precedes(task, *node) ? node->left : node->right;
  side = without(side, task);
  return refreshed(node);
}

Task* leftmost_below(Task* node) {
  while (node != nullptr && node->left != nullptr) node = node->left;
  return node;
}

Task* last_movable_below(Task* node, Picoseconds time, int& tries) {
  if (node == nullptr) return nullptr;
  if (Task* found = last_movable_below(node->right, time, tries)) return found;
  if (tries-- <= 0) return nullptr;
  if (!node->pinned && !node->asleep_on_queue && node->cache_hot_until <= time) return node;
  return last_movable_below(node->left, time, tries);
}

}  // namespace

void TaskTree::insert(Task& task, Picoseconds key) {
  task.key = key;
  root_ = with(root_, task);
}

void TaskTree::erase(Task& task) {
  root_ = without(root_, task);
}

Task* TaskTree::first() const {
  return leftmost_below(root_);
}

Task* TaskTree::second() const {
  Task* parent = nullptr;
  Task* node = root_;
  while (node != nullptr && node->left != nullptr) parent = std::exchange(node, node->left);
  return node != nullptr && node->right != nullptr ? leftmost_below(node->right) : parent;
}

Task* TaskTree::first_with_vruntime_at_most(Picoseconds limit) const {
  Task* node = root_;
  while (node != nullptr) {
    if (node->left != nullptr && node->left->least_vruntime <= limit) {
      node = node->left;
    } else if (node->vruntime <= limit) {
      break;
    } else {
      node = node->right;
    }
  }
  return node;
}

Task* TaskTree::last_movable(Picoseconds time, int tries) const {
  return last_movable_below(root_, time, tries);
}

}  // namespace spinlab
