#include "report/pages/validation_page.h"

#include "report/html/json.h"
#include "report/html/page.h"

namespace spinlab {

std::string validation_page(const std::vector<std::string>& findings,
                            const std::vector<ValidationPageRow>& rows) {
  Json data{{"findings", findings}, {"rows", Json::array()}};
  for (const ValidationPageRow& row : rows) {
    data["rows"].push_back({{"study", row.study},
                            {"case", row.case_name},
                            {"unit", row.unit},
                            {"measured", row.measured},
                            {"simulated", row.simulated},
                            {"role", row.fitted ? "fitted" : "predicted"},
                            {"within_target", row.within_target ? Json(*row.within_target) : Json()},
                            {"note", row.note}});
  }
  return render_page({.title = "Measured against simulated",
                      .body = "report/pages/validation.html",
                      .styles = {"report/pages/pages.css"},
                      .scripts = {"report/pages/validation.js"},
                      .data = json_text(data),
                      .charts = true});
}

}  // namespace spinlab
