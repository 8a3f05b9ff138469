# Run at build time by spinlab_embed.
file(READ "${STEM}.list" files)
string(STRIP "${files}" files)
set(entries "")
foreach(path IN LISTS files)
  file(RELATIVE_PATH name "${BASE}" "${path}")
  file(SIZE "${path}" size)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${STEM}.cpp" "#include <vector>

#include \"engine/embedded_file.h\"

namespace spinlab {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static const std::vector<EmbeddedFile> files{
${entries}  };
  return files;
}
}  // namespace spinlab
")
