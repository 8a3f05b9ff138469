description: Clear and checksum one shared 64 KiB block under the lock, and do nothing else
params:
  block_time: 40us  # memset and crc32, with their cache misses, which a real core overlaps
sources:
  block_time: "estimated: zlib's crc32 does 1 to 2 GB/s"
code: |
  lock guard;

  loop() {
    acquire(guard);
    work(block_time);
    release(guard);
  }
