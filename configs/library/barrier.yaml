description: A central barrier for all threads; the last to arrive reverses the sense (Mellor-Crummey and Scott, 1991)
code: |
  shared arrived;
  shared sense;
  private my_sense;

  // True in one thread, the last to arrive.
  int wait() {
    my_sense = !my_sense;
    if (fetch_add(arrived, 1, "acq_rel") == threads - 1) {
      store(arrived, 0, "relaxed");
      store(sense, my_sense, "release");
      return true;
    }
    while (load(sense, "acquire") != my_sense) pause();
    return false;
  }
