# Run at build time by spinlab_digest.
file(READ "${STEM}.list" files)
string(STRIP "${files}" files)
set(digest "")
foreach(path IN LISTS files)
  file(RELATIVE_PATH name "${BASE}" "${path}")
  file(SHA256 "${path}" contents)
  string(SHA256 digest "${digest} ${name} ${contents}")
endforeach()
string(SUBSTRING "${digest}" 0 16 digest)
file(WRITE "${STEM}.cpp" "#include <string_view>

namespace spinlab {
std::string_view ${FUNCTION}() {
  return \"${digest}\";
}
}  // namespace spinlab
")
