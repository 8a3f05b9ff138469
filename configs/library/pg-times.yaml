description: How the PostgreSQL workloads vary their times
code: |
  // A time that varies by half either way.
  int about(int mean) { return mean / 2 + random(mean + 1); }

  compute(int mean) {
    if (mean > 0) work(about(mean));
  }
