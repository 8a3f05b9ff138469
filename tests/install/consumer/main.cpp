#include <spinlab/spinlab.h>

#include <iostream>

#if __has_include("engine/time.h")
#error "spinlab's private headers are on the include path"
#endif

int main() {
  try {
    spinlab::Options options;
    options.sets = {"duration=200us", "warmup=50us"};
    std::cout << spinlab::run_experiment("ttas", options).json;
    return 0;
  } catch (const spinlab::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
