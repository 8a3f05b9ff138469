description: Clear and checksum one shared 64 KiB block under the lock, and do nothing else
params:
  block_time: 66us  # memset and crc32, with their cache misses, which a real core overlaps
sources:
  block_time: "fitted: to Krunal Bauskar's elapsed time with CAS and 128 threads"
ranges:
  block_time: 0.8x..1.25x
code: |
  lock guard;

  loop() {
    acquire(guard);
    work(block_time);
    release(guard);
  }
