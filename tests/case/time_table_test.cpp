#include "wakeline/schema/time_table.hpp"

#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/schema/limits.hpp"

namespace wakeline::test {
namespace {

using ::testing::ElementsAre;

std::string table_refusal(std::string_view text) {
  return verdict_on([&] { cases::parse_time_table(text, "path.csv"); });
}

TEST(TimeTable, IsReadAsPeopleSaveIt) {
  for (const char* text : {
           "time,offset_y,angle\n0,0,0\n0.5,-0.25,90\n",
           "\xEF\xBB\xBFTime,Offset Y,ANGLE\r\n0,0,0\r\n\r\n,,\r\n0.5,-0.25,90",
           "Heave, test 4\nsep=;\n\nt [s];y (m);angle (°);\r0;0;0;\r0,5;-0,25;90;\r",
           "time, y\nangle_deg\tnote\ty_m\tt/s\n0\tat rest\t0\t0\n9e1\t\t\u22120,25\t+,5\n",
           "\"t\",\"note\",\"y\",\"angle\"\n\"0\",\"a, "
           "\"\"b\"\"\",\"0\",\"0\"\n\"0,5\",,\"-0,25\",90\n",
           "t,y,angle\n[s],m,°\n#Note\n0,0,0\n0.5,\u00A0-0.25,90\n",
           "# t (s)   y (m)  angle\n 0  0 0\n# then\n 0.5 -0.25 90\n",
           "time,fx,fy,torque,offset_y,y_error,angle,angular_velocity\n0,nan,1,1,0,1,0,1\n.5,1,1,1,"
           "-.25,1,90,1",
       }) {
    ASSERT_EQ(table_refusal(text), "accepted") << text;
    const cases::TimeTable table = cases::parse_time_table(text, "path.csv");
    EXPECT_THAT(table.times, ElementsAre(0, 0.5)) << text;
    EXPECT_THAT(table.columns, ElementsAre(ElementsAre(), ElementsAre(0, -0.25),
                                           ElementsAre(0, radians(90)), ElementsAre()))
        << text;
  }
}

TEST(TimeTable, NamesTheLineOfEachMistake) {
  const std::string start = "title\nt,x,y\n0,0,0\n";
  EXPECT_THAT(table_refusal(start + "0,1,1"), says("path.csv:4:", "after 0 on line 3", "sort"));
  EXPECT_THAT(table_refusal(start + "1,,1"), says(":4:", "no offset_x"));
  EXPECT_THAT(table_refusal(start + "1,1"), says(":4:", "no offset_y"));
  EXPECT_THAT(table_refusal(start + "1,2 mm,1"), says(":4:", "\"2 mm\" under offset_x"));
  EXPECT_THAT(table_refusal(start + "1,inf,1"), says(":4:", "finite"));
  EXPECT_THAT(table_refusal(start + "#N/A,1,1"), says(":4:", "#N/A"));
  EXPECT_THAT(table_refusal(start + "0,5,1,1"), says(":4:", "4 fields", "decimal commas"));
  EXPECT_THAT(table_refusal(start), says("fewer than two rows"));
  EXPECT_THAT(table_refusal("t;x\n0;0.5\n1,000;1"), says(":3:", "thousands"));
  EXPECT_THAT(table_refusal("t,x (deg)\n0,0\n1,1"), says(":1:", R"(cannot be in "deg")"));
  EXPECT_THAT(table_refusal("t,y/D\n0,0\n1,1"), says(":1:", R"(cannot be in "D")"));
  EXPECT_THAT(table_refusal("t,x\ns,V\n0,0\n1,1"), says(":2:", R"(cannot be in "V")"));
  EXPECT_THAT(table_refusal("t,y,pitch\n0,0,0\n1,1,1"), says(":1:", "pitch", "offset_x or angle"));
  EXPECT_THAT(table_refusal("t,x,offset_x\n0,0,0\n1,1,1"), says("columns 2 and 3"));
  EXPECT_THAT(table_refusal("0,0\n1,1"), says("path.csv:1:", "header such as"));
  EXPECT_THAT(table_refusal(std::string("\xFF\xFEt\0", 4)), says("UTF-16"));
}

TEST(TimeTable, HonoursOtherNamesAndUnits) {
  for (const char* text : {"time,y,theta\n0,0,0\n0.1,0.012,1.5\n",
                           "Time (ms),Heave [mm],angle_rad\n0,0,0\n100,12,0.02617993878\n"}) {
    const cases::TimeTable table = cases::parse_time_table(text, "path.csv");
    EXPECT_DOUBLE_EQ(table.times.at(1), 0.1) << text;
    EXPECT_DOUBLE_EQ(table.columns[Dof::y].at(1), 0.012) << text;
    EXPECT_NEAR(table.columns[Dof::angle].at(1), radians(1.5), 1e-11) << text;
  }
}

/// The tunnel, whose post follows `table` for a second.
Case following(const std::string& table, Sets sets = {}) {
  const TemporaryFolder folder;
  folder.write("my path.csv", table);
  sets.insert(sets.begin(), "body.post.motion={type=prescribed, path=my path.csv}");
  return read_case(folder.write("case.toml", tunnel_text), sets);
}

const std::string parabola_table = "t,x,y\n0.25,0.0625,0\n0.5,0.25,0\n0.75,0.5625,0\n1,1,0\n";

TEST(TimeTable, GivesASmoothPathAndIsKeptWithTheResults) {
  const Case result = following(parabola_table);
  const lattice::Motion motion = result.as<LatticeCase>().model.bodies[0].motion.value();
  EXPECT_NEAR(motion.paths[Dof::x](0.1), 0.01, 1e-14);
  EXPECT_FALSE(motion.paths[Dof::y]);
  EXPECT_NEAR(result.as<LatticeCase>().motions[0].top_speed, 2, 1e-3);

  const TemporaryFolder results;
  results.write("inputs/my_path.csv", result.inputs.at(0).contents);
  EXPECT_EQ(read_case(results.write("case.toml", result.resolved)).resolved, result.resolved);
  EXPECT_TRUE(following(parabola_table, {"body.post.motion.angle=t"}).inputs.empty());
}

TEST(TimeTable, HasZInThreeDimensions) {
  const auto columns = [](int dimensions) {
    return cases::parse_time_table("t,x,y,Z (mm)\n0,0,0,0\n1,2,0,30\n", "path.csv", dimensions)
        .columns;
  };
  EXPECT_THAT(columns(3)[Dof::z], ElementsAre(0, 0.03));
  EXPECT_THAT(columns(2)[Dof::z], ElementsAre());
}

TEST(TimeTable, ColumnsThatCannotBeItsMotionAreNamedInAWarning) {
  EXPECT_THAT(following("t,x,vx,z,Load (N),note\n0,0,0.1,0,3,a\n1,0.1,0.1,0,4,b\n").warnings,
              testing::Contains(says("my path.csv", R"("vx", "z")", "Load", "note")));
}

TEST(TimeTable, MustCoverTheRun) {
  EXPECT_THAT(verdict_on([] { following(parabola_table, {"time.end=1.01"}); }),
              says("my path.csv:5:", "ends at t = 1 s", "time.end = 1"));
  EXPECT_THAT(verdict_on([] { following("t,x\n0.6,0\n1,0.1"); }), says(":2:", "starts at t = 0.6"));
  EXPECT_EQ(following("t,x\n0,0\n0.9999,0.1", {"time.end=0.9999"}).timing.steps, 4000);
}

TEST(TimeTable, IsRefusedUnreadPastItsLimit) {
  const TemporaryFolder folder;
  std::filesystem::resize_file(folder.write("p.csv", ""), cases::max_total_table_bytes + 1);
  const auto file =
      folder.write("case.toml", tunnel_text + "motion = {type='prescribed', path='p.csv'}");
  EXPECT_THAT(verdict_on([&] { read_case(file); }),
              says("case.toml:20:", "the limit is 134217728"));
}

TEST(TimeTable, MayOnlyGrowBeforeARunResumes) {
  const Case first = following(parabola_table);
  EXPECT_EQ(resume_refusal(following(parabola_table + "1.1,1.21,0\n", {"time.end=1.1"}), first),
            "accepted");
  EXPECT_THAT(resume_refusal(following("t,x,y\n0,0,0\n1,1,0\n"), first),
              says("only gain rows at its end"));
  EXPECT_THAT(resume_refusal(first, following(parabola_table + "1.1,1.21,0\n")),
              says("other rows"));
}

}  // namespace
}  // namespace wakeline::test
