description: Take a reference, hold it, drop it, and think; there is no lock (as in Arm's lockhammer)
params:
  method: add  # or cas, a load and a compare-and-swap loop; or reload-cas, which loads again on every try
  hold: 0ns
  think: 0ns
sources:
  method: "sourced: lockhammer's incdec_refcount; reload-cas is its cas_lockref"
  hold: "sourced: lockhammer's runs use 0 and 200 ns"
  think: "sourced: lockhammer's runs use 0 and 1000 ns"
code: |
  shared references;

  change(int amount) {
    if (method == "add") fetch_add(references, amount);
    if (method == "cas") {
      int old = load(references), seen;
      while ((seen = cas(references, old, old + amount)) != old) old = seen;
    }
    if (method == "reload-cas") {
      int old;
      do old = load(references); while (cas(references, old, old + amount) != old);
    }
  }

  loop() {
    change(1);
    work(hold);
    change(-1);
    work(think);
  }
