#include <fmt/format.h>

#include "messages.hpp"
#include "progress.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/studio/live.hpp"

namespace wakeline::cli {

Exit run_study(study::Options options, const RunArguments& arguments,
               const std::function<study::Findings(const study::Options&)>& work) {
  const study::Findings findings = [&] {
    std::optional<studio::Live> view;
    if (arguments.live) {
      tell("Watch it at {}\n", view.emplace(*arguments.live, arguments.execution.ranks).url());
    }
    Progress progress(arguments.deadline);
    options.run = {arguments.execution, arguments.output.folder, mode_of(arguments.output),
                   progress.supervisor(), [&](const std::string& news) { progress.say(news); }};
    if (view) options.run = view->watching(options.run);
    options.one_at_a_time = view.has_value();
    options.goes_on = [&] { return progress.goes_on(); };
    return work(options);
  }();

  print_warnings(findings.warnings);
  if (findings.end == study::Findings::End::interrupted) {
    tell("To go on, repeat the command with --out {} --resume\n", findings.folder.string());
  }
  show("{}\nResults: {}\nReport: {}\n", findings.text(), findings.folder.string(),
       (findings.folder / report_file).string());
  return std::array{Exit::done, Exit::failed, Exit::diverged, Exit::interrupted}[int(findings.end)];
}

}  // namespace wakeline::cli
