// Room for some words, which takes the heap only when there are many.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "limbs.hpp"
#include "secret.hpp"

namespace sidh::detail {

/// Its words begin unwritten. Those on the heap are wiped. For the others, see with_burnt_stack().
template <std::size_t Local>
class SmallBuffer {
 public:
  SmallBuffer() {}  // NOLINT(*-member-init,*-use-equals-default): that would have SmallBuffer{} write zeros
  explicit SmallBuffer(std::size_t count) { make_room(count); }  // NOLINT(*-member-init)
  SmallBuffer(const SmallBuffer&) = delete;
  SmallBuffer& operator=(const SmallBuffer&) = delete;
  ~SmallBuffer() {
    if (is_on_heap()) release();
  }

  /// What it held may be lost.
  void make_room(std::size_t count) {
    if (count > capacity_) grow(count);
  }

  /// Takes the words of one that is on the heap, and leaves it with none.
  void take(SmallBuffer& other) noexcept {
    if (is_on_heap()) release();
    data_ = std::exchange(other.data_, other.local_.data());
    capacity_ = std::exchange(other.capacity_, Local);
  }

  [[nodiscard]] bool is_on_heap() const { return capacity_ > Local; }
  [[nodiscard]] Limb* data() { return data_; }
  [[nodiscard]] const Limb* data() const { return data_; }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    Limb* const larger = WipingAllocator<Limb>{}.allocate(count);
    if (is_on_heap()) release();
    data_ = larger;
    capacity_ = count;
  }

  [[gnu::noinline]] void release() { WipingAllocator<Limb>{}.deallocate(data_, capacity_); }

  std::array<Limb, Local> local_;
  Limb* data_ = local_.data();
  std::size_t capacity_ = Local;
};

}  // namespace sidh::detail
