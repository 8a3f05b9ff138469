description: glibc 2.36's default pthread mutex; three states and a futex, with no spinning
code: |
  include "glibc-mutex";

  acquire() {
    read_kind();
    take_or_sleep();
    set_owner(thread_id() + 1);
  }
