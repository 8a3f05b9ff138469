#include <gmock/gmock.h>

#include "engine/random.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

Node yaml(const std::string& text) {
  return parse_yaml(text, "a.yaml");
}

std::string yaml_refusal(const std::string& text) {
  return refusal([&] { return without_format(yaml(text)); });
}

TEST(Text, AnyLineEndReadsTheSame) {
  for (const char* bytes : {"1\xc2\xb5s\n", "\xef\xbb\xbf\x31\xc2\xb5s\r\n", "1\xc2\xb5s\r"})
    EXPECT_EQ(decode_text(bytes, "a"), "1\u00b5s\n");
}

TEST(Text, WhatIsNotUtf8IsRefusedAtItsLine) {
  for (const std::string& bytes :
       {"a: \xc2\xb5\nb: 1\xb5s\n"s, "a: b\r\n# \xe2\x82\r\n"s, "a: bcd\nb: \0\n"s}) {
    EXPECT_THAT(refusal([&] { return decode_text(bytes, "a"); }),
                testing::MatchesRegex("a:2: .*save it as UTF-8"));
    EXPECT_THAT(refusal([&] { return yaml(bytes); }), testing::MatchesRegex("a.yaml:2: .*save it as UTF-8"));
  }
}

TEST(Text, YamlInUtf16OrUtf32ReadsTheSameWithTheSamePlaces) {
  const Node clean = yaml("hold: 1\u00b5s\ncode: |\n  a;\n  b;\n");
  for (const std::size_t width : {2, 4}) {
    for (const bool is_big_endian : {false, true}) {
      std::string bytes;
      for (const char16_t unit : std::u16string(u"\ufeffhold: 1\u00b5s\r\ncode: |\r\n  a;\r\n  b;\r\n")) {
        for (std::size_t i = 0; i < width; ++i)
          bytes += static_cast<char>(unit >> 8 * (is_big_endian ? width - 1 - i : i));
      }
      const Node wide = yaml(bytes);
      EXPECT_TRUE(wide == clean) << to_yaml(wide);
      EXPECT_EQ(wide.place_of("code"), clean.place_of("code"));
    }
  }
}

TEST(Text, APathIsRelativeToItsFileWhateverThatIsCalled) {
  EXPECT_EQ(locate("lock.yaml", {"--odd/e.yaml"}), "--odd/lock.yaml");
  EXPECT_EQ(locate("a/lock.yaml", Place::of_flag("--set lock=a/lock.yaml")), "a/lock.yaml");
}

TEST(Text, AnEndlessFileIsRefusedAtTheLimit) {
  EXPECT_THAT(refusal([] { return read_text("/dev/zero"); }), HasSubstr("limit of 8 MiB"));
}

TEST(Text, ControlCharactersAreSpeltOutForATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n\u009b\u00b5"), "a\\x1b[2J\\n\\x9b\u00b5");
}

TEST(Yaml, AScalarsPlaceIsThatOfItsFirstCharacter) {
  const Node file = yaml("a: plain\nb: 'quoted'\nc:\n  code: &x |  # note\n\n      first\nd: &y text\ne:\n");
  EXPECT_EQ(to_string(file.place_of("a")), "a.yaml:1:4");
  EXPECT_EQ(to_string(file.place_of("b")), "a.yaml:2:5");
  EXPECT_EQ(to_string(file.find("c")->place_of("code")), "a.yaml:5:7");
  EXPECT_EQ(to_string(file.place_of("d")), "a.yaml:7:7");
  EXPECT_EQ(to_string(file.place_of("e")), "a.yaml:8:1");
}

TEST(Yaml, AMapsOwnKeysComeBeforeMergedOnes) {
  const Node file = yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\n");
  EXPECT_TRUE(*file.find("c") == yaml("{x: 3, y: 1, z: 2}"));
}

TEST(Yaml, CommonSlipsAreNamed) {
  EXPECT_THAT(yaml_refusal("a: 1\nb: 2\na: 3\n"),
              HasSubstr("a.yaml:3:1: duplicate key 'a': it is already on line 1"));
  EXPECT_THAT(yaml_refusal("a:\n\tb: 1\n"), HasSubstr("a.yaml:2:1: this line is indented with a tab"));
  EXPECT_THAT(yaml_refusal("a:\n  b: 1\n  \tc: 1\n"), HasSubstr("tab"));
  EXPECT_THAT(yaml_refusal("a: {hold: 1,5us}\n"), HasSubstr("decimal point"));
  EXPECT_THAT(yaml_refusal("title: a: b\n"), HasSubstr("in quotes"));
  EXPECT_THAT(yaml_refusal("a: 1\nb:2\nc: 3\n"), HasSubstr("a space follows"));
  EXPECT_THAT(yaml_refusal("a: 1\n---\nb: 1\n"), HasSubstr("second YAML document"));
  EXPECT_THAT(yaml_refusal("```yaml\na: 1\n```\n"), HasSubstr("Markdown"));
  EXPECT_THAT(yaml_refusal(R"({"a": "\ud83d\udd12"})"), HasSubstr("write the character itself"));
  EXPECT_THAT(yaml_refusal("# nothing\n"), HasSubstr("empty"));
  EXPECT_THAT(yaml_refusal(",\n"), HasSubstr("not valid YAML"));
}

TEST(Yaml, ANoBreakSpaceIsASpace) {
  EXPECT_TRUE(yaml("a:\n\u00a0\u00a0b:\u00a0c\n") == yaml("a: {b: c}"));
}

TEST(Yaml, OnlyCasesMayHaveKeysPastTheLimit) {
  std::string keys;
  for (int i = 0; i <= most_keys; ++i) keys += "\n  k" + std::to_string(i) + ":";
  EXPECT_EQ(yaml_refusal("cases:" + keys), "accepted");
  EXPECT_THAT(yaml_refusal("lock:" + keys), HasSubstr("limit of 10000 keys"));
}

TEST(Yaml, CodeMayHaveTabsAfterItsIndentation) {
  EXPECT_EQ(yaml("code: |\n  {\n  \tx;\n").find("code")->text(), "{\n\tx;\n");
}

TEST(Yaml, ANewerFormatIsRefusedByName) {
  EXPECT_EQ(yaml_refusal("format: 1\n"), "accepted");
  EXPECT_THAT(yaml_refusal("format: 2\nnew_key: 1\n"), HasSubstr("this is format '2'"));
}

TEST(Yaml, NestingIsRefusedOnePastTheLimit) {
  const auto nested = [](int levels) {
    return "a: " + std::string(levels - 1, '[') + std::string(levels - 1, ']');
  };
  EXPECT_EQ(yaml_refusal(nested(most_nesting)), "accepted");
  EXPECT_THAT(yaml_refusal(nested(most_nesting + 1)), HasSubstr("limit of 32 levels"));
  EXPECT_THAT(yaml_refusal("a: &a [*a]"), HasSubstr("its own anchor"));
}

TEST(Yaml, AnAliasBombIsRefused) {
  std::string text = "a: &a [x, x, x, x, x, x, x, x]\n";
  for (char name = 'b'; name <= 'z'; ++name) {
    text += std::string{name} + ": &" + name + " [x";
    for (int i = 0; i < 8; ++i) text += ", *"s + static_cast<char>(name - 1);
    text += "]\n";
  }
  EXPECT_THAT(yaml_refusal(text), HasSubstr("aliases expanded"));
}

std::string random_text(Random& random) {
  static const std::vector<std::string> pieces{
      "a", "word", " ", "\n",   "\n", ":", "#", "-", "\"",     "'",   "\\",     "\t",     "\x01", ",",
      "[", "}",    "|", "null", "~",  "*", "?", "1", "\u00b5", "---", "\u0085", "\ufeff", "%",    "\r"};
  std::string text;
  for (auto count = random.below(7); count > 0; --count) text += pieces[random.below(pieces.size())];
  return text;
}

Node random_node(Random& random, int depth) {
  if (depth == 0 || random.below(3) == 0) return random_text(random);
  Node node = random.below(2) == 0 ? Node::list() : Node::map();
  for (auto count = random.below(5); count > 0; --count) {
    Node child = random_node(random, depth - 1);
    if (node.is_list()) {
      node.items().push_back(child);
    } else {
      node.set(random_text(random), child);
    }
  }
  return node;
}

TEST(Yaml, WhateverIsWrittenReadsBack) {
  Random random(7);
  for (int i = 0; i < 1500; ++i) {
    const Node file = Node::map({{"a", random_node(random, 3)}, {"b", random_text(random)}});
    const std::string text = to_yaml(file);
    ASSERT_EQ(yaml_refusal(text), "accepted") << text;
    ASSERT_TRUE(yaml(decode_text(text, "a")) == file) << text;
  }
}

}  // namespace
}  // namespace spinlab
