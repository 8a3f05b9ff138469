#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* brief = "machine: toy\nwarmup: 20us\nduration: 200us\nworkload.think: 100ns\n";

class Cli : public ProgramTest {
 protected:
  Cli() {
    write_experiment("sweep: {lock: [tas, mcs], workload.hold: [50ns, 0.2us, 1us]}\nbaseline: {lock: tas}\n");
  }

  void write_experiment(const std::string& keys) { folder.write("e.yaml", brief + keys); }
  Json points_of(const std::string& arguments) {
    return Json::parse(output_of("spinlab run --format json " + arguments))["points"];
  }
};

TEST_F(Cli, JsonHasTypedParamsMetricsAndLocks) {
  const Json results = Json::parse(output_of("spinlab run e.yaml --format json"));
  EXPECT_EQ(results["format"], 1);
  EXPECT_EQ(results["experiment"]["threads"], 4);
  const Json& point = results["points"][4];
  EXPECT_EQ(point["params"], (Json{{"lock", "mcs"}, {"workload.hold", 200}}));
  EXPECT_EQ(point["status"], "ok");
  EXPECT_DOUBLE_EQ(point["metrics"]["speedup"],
                   point["metrics"]["ops_per_s"].get<double>() /
                       results["points"][1]["metrics"]["ops_per_s"].get<double>());
  EXPECT_EQ(point["locks"].front()["wait_p99_ns"], point["metrics"]["wait_p99_ns"]);
}

TEST_F(Cli, CsvHasARowForEachPoint) {
  EXPECT_EQ(output_of("spinlab run e.yaml --format csv --set lock=tas | cut -d, -f1,2"),
            "workload.hold,status\n50,ok\n200,ok\n1000,ok\n");
}

TEST_F(Cli, NeitherJobsNorFastForwardChangesAByte) {
  EXPECT_EQ(output_of("spinlab run e.yaml --format json --jobs 1"),
            output_of("spinlab run e.yaml --format json --jobs 5 --no-fast-forward"));
}

TEST_F(Cli, TheBundledTtasExperimentShowsWhatItSaysItDoes) {
  const Json points = points_of("ttas --set replicas=2");
  const auto speedup = [&](const char* name) {
    for (const Json& point : points) {
      if (point["params"]["case"] == name && point["params"]["lock"] == "ttas")
        return point["metrics"]["speedup"].get<double>();
    }
    return 0.0;
  };
  EXPECT_GT(speedup("long-think"), 2);
  EXPECT_GT(speedup("long-hold"), 1.5);
  EXPECT_LT(speedup("tiny-section"), speedup("saturated"));
  EXPECT_NEAR(speedup("few-threads"), 1, 0.1);
}

TEST_F(Cli, ABrokenLockEndsItsPointAloneAndCanBeReplayed) {
  folder.write("no lock.yaml", "code: 'acquire() {} release() {}'\n");
  write_experiment("sweep: {lock: [no lock.yaml, tas]}\n");
  const Outcome outcome = shell("spinlab run e.yaml --format json");
  EXPECT_EQ(outcome.code, 3);
  const Json points = Json::parse(outcome.out)["points"];
  EXPECT_EQ(points[0]["status"], "broken");
  EXPECT_EQ(points[1]["status"], "ok");
  const Outcome replay = shell(outcome.err.substr(outcome.err.find("spinlab run")));
  EXPECT_EQ(replay.code, 3);
  EXPECT_THAT(replay.err, HasSubstr(points[0]["reason"].get<std::string>()));
}

TEST_F(Cli, AnErrorThatOnlyRunningFindsIsBadInputWithItsLine) {
  folder.write(
      "e.yaml",
      "machine: toy\nworkload:\n  code: |\n    shared zero;\n    loop() { work(1ns / load(zero)); }\n");
  const Outcome outcome = shell("spinlab run e.yaml --format csv");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("e.yaml:5"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("broken"), Not(HasSubstr("e.yaml"))));
}

TEST_F(Cli, AnUnsupportedPointIsNoFailure) {
  EXPECT_EQ(points_of("e.yaml --set machine=skylake --set lock=ttas --set lock.spin_hint=isb")[0]["status"],
            "unsupported");
}

TEST_F(Cli, BadArgumentsAreBadInput) {
  EXPECT_THAT(refusal_of("spinlab rnu"), HasSubstr("did you mean 'run'?"));
  EXPECT_THAT(refusal_of("spinlab run tats"), HasSubstr("did you mean 'ttas'?"));
  EXPECT_THAT(refusal_of("spinlab run --format xml"), HasSubstr("table, csv, json or markdown"));
  EXPECT_THAT(refusal_of("spinlab run --jobs 0"), HasSubstr("--jobs"));
  EXPECT_THAT(refusal_of("spinlab run --shard 2/2"), HasSubstr("I/N"));
  EXPECT_THAT(refusal_of("spinlab run --wrong"), HasSubstr("--wrong"));
  EXPECT_THAT(refusal_of("spinlab show lock tas --dot"), HasSubstr("only a machine"));
}

TEST_F(Cli, UsersTextStaysText) {
  write_experiment("title: \"</script>\\e[2J\"\ncases: {=1+1: {}, 'a,\"b': {}, 12: {}}\n");
  const std::string json = output_of("spinlab run e.yaml --format json");
  EXPECT_THAT(json, Not(HasSubstr("</script>")));
  EXPECT_EQ(Json::parse(json)["experiment"]["title"], "</script>\x1b[2J");
  EXPECT_EQ(Json::parse(json)["points"][2]["params"]["case"], "12");
  EXPECT_THAT(output_of("spinlab run e.yaml --format csv"),
              AllOf(HasSubstr("\n'=1+1,"), HasSubstr("\n\"a,\"\"b\",")));
  EXPECT_THAT(output_of("spinlab run e.yaml"), HasSubstr("</script>\\x1b[2J\n"));
}

TEST_F(Cli, AShownPartCanBeSavedAndUsed) {
  output_of(
      "spinlab show machine Toy > m.yaml && spinlab show lock postgres-18 > l.yaml && spinlab show kernel "
      "bare > k.yaml");
  EXPECT_EQ(points_of("--set machine=m.yaml --set lock=l.yaml --set kernel=k.yaml e.yaml"),
            points_of("e.yaml --set lock=postgres-18"));
}

TEST_F(Cli, ListShowAndVersionSayWhatIsBuiltIn) {
  EXPECT_THAT(output_of("spinlab list locks"), AllOf(HasSubstr("\nmcs "), Not(HasSubstr("graviton4 "))));
  EXPECT_THAT(output_of("spinlab show machine toy --dot"), HasSubstr("graph"));
  EXPECT_THAT(output_of("spinlab --version"), testing::StartsWith("spinlab 1."));
}

TEST_F(Cli, SchemasComeFromTheKeyTables) {
  const Json schema = Json::parse(output_of("spinlab show schema experiment"));
  EXPECT_EQ(schema["properties"]["replicas"]["default"], 6);
  EXPECT_EQ(schema["definitions"]["kernel"]["properties"],
            Json::parse(output_of("spinlab show schema kernel"))["properties"]);
  EXPECT_THAT(schema["definitions"]["kernel"]["properties"]["preempt"]["enum"].dump(), HasSubstr("lazy"));
  for (const char* key : {"/properties/precision", "/definitions/kernel/properties/cpu_quota",
                          "/definitions/lock/properties/ranges",
                          "/definitions/machine/properties/coherence/properties/protocol"}) {
    EXPECT_TRUE(schema.contains(Json::json_pointer(key))) << key;
  }
}

TEST_F(Cli, TheManualNamesEveryKeyAndMetric) {
  const std::string manual = output_of("cat '" SPINLAB_SOURCE_DIR "/docs/experiments.md'");
  const Json point = points_of("e.yaml")[0];
  for (const Json& names : {Json::parse(output_of("spinlab show schema experiment"))["properties"],
                            point["metrics"], point["locks"].front()}) {
    for (const auto& item : names.items())
      EXPECT_NE(manual.find("`" + item.key() + "`"), std::string::npos) << item.key();
  }
}

TEST_F(Cli, ADryRunListsThePointsAndWritesNothing) {
  EXPECT_EQ(output_of("spinlab run e.yaml --dry-run --shard 1/3 --format csv --out out && test ! -e out"),
            "lock,workload.hold\ntas,200\nmcs,200\n");
}

TEST_F(Cli, ASavedExperimentRerunsOnItsOwn) {
  output_of(
      "spinlab show lock clh > mine.yaml && spinlab run e.yaml --sweep lock=tas,mine.yaml --set seed=4 --out "
      "a");
  output_of("rm mine.yaml e.yaml && spinlab run a/experiment.yaml --out b");
  // Each page cites the file in which its run found the lock.
  output_of("diff -r -x report.html -x .spinlab a b");
  output_of("grep -q '\"file\":\"mine.yaml' a/report.html && grep -q '\"file\":\"a/exp' b/report.html");
}

TEST_F(Cli, AKilledRunResumesToTheSameBytes) {
  const std::string run = "spinlab run e.yaml --set duration=3ms --jobs 1 --out ";
  output_of(run +
            "cut & while kill -0 $! && ! grep -qs check cut/points.jsonl; do sleep 0.01; done; kill -9 $!; "
            "wait; test ! -e cut/results.json");
  EXPECT_THAT(shell(run + "cut").err, HasSubstr("Resuming"));
  output_of(run + "whole && diff -r whole cut");
}

TEST_F(Cli, ARunThatRanOutOfRoomResumesToTheSameBytes) {
  const std::string run = "spinlab run e.yaml --sweep seed=1,2,3,4,5,6 --out ";
  const Outcome full = shell("ulimit -f 40 && " + run + "cut");
  EXPECT_EQ(full.code, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write 'cut/points.jsonl'"));
  EXPECT_THAT(shell(run + "cut").err, HasSubstr("Resuming"));
  output_of(run + "whole && diff -r whole cut");
}

TEST_F(Cli, AnEditedPartMakesSavedPointsStale) {
  const std::string run = "spinlab run e.yaml --set kernel=k.yaml --out out";
  output_of("echo 'use: bare' > k.yaml && " + run);
  EXPECT_THAT(shell(run).err, HasSubstr("Ran 0 points"));
  EXPECT_THAT(shell("echo 'syscall: 1us' >> k.yaml && " + run).err,
              AllOf(HasSubstr("another experiment"), HasSubstr("Ran 6 points")));
}

TEST_F(Cli, AnotherModelsPointsAreStale) {
  output_of("spinlab run e.yaml --out out");
  std::string saved = folder.read("out/points.jsonl");
  folder.write("out/points.jsonl", saved.insert(saved.find(R"("model":")") + 9, "old"));
  EXPECT_THAT(shell("spinlab run e.yaml --out out").err,
              AllOf(HasSubstr("another version"), HasSubstr("Ran 6 points")));
}

TEST_F(Cli, AFileThatSpinlabDidNotWriteIsLeftAlone) {
  for (const char* name : {"results.csv", "experiment.yaml", "points.jsonl", ".spinlab"}) {
    const std::string path = std::string("out/") + name;
    folder.write(path, "mine\n");
    EXPECT_THAT(refusal_of("spinlab run e.yaml --out out"), HasSubstr("will not overwrite '" + path));
    EXPECT_EQ(output_of("ls -A out && cat " + path + " && rm -r out"), std::string(name) + "\nmine\n");
  }
}

TEST_F(Cli, AResultThatWasEditedIsLeftAlone) {
  output_of("spinlab run e.yaml --out out && echo note >> out/results.csv");
  EXPECT_THAT(refusal_of("spinlab run e.yaml --set seed=2 --out out"), HasSubstr("results.csv"));
}

TEST_F(Cli, MergedShardsAreTheSameBytesAsOneRun) {
  output_of("for i in 0 1 2 3 4 5 6; do spinlab run e.yaml --shard $i/7 --out s$i || exit; done");
  EXPECT_EQ(output_of("spinlab merge s6 s5 s4 s3 s2 s1 s0 --out merged"),
            output_of("spinlab run e.yaml --out whole"));
  output_of("diff -r whole merged");
}

TEST_F(Cli, MergeNamesEachShardThatIsWrong) {
  output_of(
      "spinlab run e.yaml --shard 0/3 --out a && spinlab run e.yaml --shard 1/3 --out b && "
      "spinlab run e.yaml --shard 2/3 --set seed=2 --out other && spinlab run e.yaml --shard 1/2 --out half");
  folder.write("b/points.jsonl", output_of("head -n 2 b/points.jsonl"));
  EXPECT_THAT(refusal_of("spinlab merge a a b other half --out all"),
              AllOf(HasSubstr("shard 0/3 is a duplicate"), HasSubstr("shard 1/3 in 'b' is unfinished"),
                    HasSubstr("shard 2/3 is missing"), HasSubstr("different experiment"),
                    HasSubstr("different number of shards")));
  output_of("test ! -e all");
}

}  // namespace
}  // namespace spinlab
