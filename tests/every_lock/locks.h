#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "checker/verdicts.h"
#include "commands/check/check_report.h"
#include "experiment/check_request.h"
#include "experiment/input/bundle.h"
#include "experiment/part.h"

namespace spinlab {

// Its parameter is a bundled lock's name.
class EveryLock : public testing::TestWithParam<std::string> {
 protected:
  // With the code of any file that the lock includes written out, so that a test can change it.
  static checker::Request request_of(checker::Size size) {
    checker::Request request =
        check_request({.lock = GetParam(), .threads = size.threads, .rounds = size.rounds});
    std::string& code = request.lock.code;
    const std::string keyword = "include \"";
    for (std::size_t at = 0; (at = code.find(keyword)) != std::string::npos;) {
      const std::size_t name = at + keyword.size();
      const std::size_t end = code.find("\";", name);
      code.replace(at, end + 2 - at, request.resolve(code.substr(name, end - name), {}).code);
    }
    return request;
  }
};

}  // namespace spinlab
