#include "wakeline/studio/studio.hpp"

#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/run/summary.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/studio/broadcast.hpp"
#include "wakeline/studio/description.hpp"
#include "wakeline/studio/document.hpp"
#include "wakeline/studio/export.hpp"
#include "wakeline/studio/player.hpp"
#include "wakeline/studio/relocation.hpp"
#include "wakeline/studio/study_runner.hpp"

namespace wakeline::studio {
namespace {

/// One case and its run, which all pages share.
class Studio {
 public:
  explicit Studio(const StudioOptions& options)
      : options_(options), server_(options.listening, workspace_.root()) {
    if (options.case_file) {
      open_argument(*options.case_file);
    } else if (options.kiosk) {
      open({workspace_, "rowing", std::string(example("rowing").text)});
    }
    catch_up();
    if (!options.kiosk) return;
    if (error_) throw InputError(*error_);
    player().play();
  }

  const std::string& url() const { return server_.url(); }

  /// Hears the pages, takes a slice of steps if one is due, and shows the result.
  void turn() {
    using namespace std::chrono_literals;
    const auto due = [&] { return player_ ? player_->due() : Clock::time_point::max(); };
    for (const Server::Event& event :
         server_.take(std::min({due(), next_frame_, Clock::now() + 100ms}))) {
      hear(event);
    }
    catch_up();
    if (studies_.has_news()) broadcast_.tell_all(studies_.describe());
    if (due() <= Clock::now()) player_->advance({.step = [&] { broadcast_.record(); }});
    try {
      next_frame_ = broadcast_.publish(player_ && player_->is_playing());
    } catch (const exec::DeviceLost& loss) {
      player_->engine().fail(loss.what());
    }
  }

 private:
  void hear(const Server::Event& event) {
    if (event.kind == Server::Event::Kind::left) return broadcast_.leave(event.page);
    if (event.kind == Server::Event::Kind::message) {
      return handle(server_, event, [&](const std::string& verb, const Command& command) {
        page_ = event.page;
        if (!obey_of_files(verb, command) && !obey_of_shapes(verb, command) &&
            !obey_of_edits(verb, command))
          obey_of_run(verb, command);
      });
    }
    catch_up();
    page_ = event.page;
    broadcast_.join(page_);
    reply({{"type", "hello"},
           {"mode", options_.kiosk ? "kiosk" : "studio"},
           {"schemas", describe_schemas()}});
    reply(describe_case());
    if (const Json study = studies_.describe(); !study.is_null()) reply(study);
    if (document_ && !std::exchange(has_remarked_, true) && !document_->remark().empty()) {
      reply(notice(document_->remark()));
    }
  }

  void reply(const Json& message) { server_.send_text(page_, text_of(message)); }

  bool obey_of_files(const std::string& verb, const Command& command) {
    if (verb == "list") {
      reply({{"type", "files"}, {"names", workspace_.cases()}});
    } else if (verb == "open") {
      open({workspace_, command.at("name")});
      if (!document().remark().empty()) reply(notice(document().remark()));
      has_remarked_ = true;
    } else if (verb == "example") {
      const Example& chosen = example(command.at("name").get<std::string>());
      open({workspace_, std::string(chosen.name), std::string(chosen.text)});
    } else if (verb == "create") {
      open({workspace_, command.at("stem"),
            command.contains("text") ? command.at("text").get<std::string>()
                                     : changed("", command.at("changes"))});
    } else if (verb == "save") {
      save(command.at("name"), command.value("replace", false));
    } else {
      return false;
    }
    return true;
  }

  /// A file is looked at, and then gets a case of its own or a place beside the open one.
  bool obey_of_shapes(const std::string& verb, const Command& command) {
    if (verb == "inspect") {
      reply({{"type", "shape"},
             {"upload", command.at("upload").get<int>()},
             {"shape", shape(command).description()}});
    } else if (verb == "place") {
      const std::filesystem::path copy = workspace_.add_shape("any.toml", shape(command));
      open({workspace_, copy.stem(), shape(command).case_around(copy, command)});
      shape_.reset();
      document().autosave();
    } else if (verb == "import") {
      const std::string path = workspace_.add_shape(document().name(), shape(command));
      reply({{"type", "imported"}, {"path", path}, {"shape", shape(command).description()}});
    } else {
      return false;
    }
    return true;
  }

  const ShapeFile& shape(const Command& command) {
    const int upload = command.at("upload");
    if (shape_ && upload == shape_upload_) return *shape_;
    shape_upload_ = upload;
    shape_.reset();
    return shape_.emplace(command.at("name").get<std::string>(), server_.uploaded(upload));
  }

  bool obey_of_edits(const std::string& verb, const Command& command) {
    bool has_changed = false;
    if (verb == "edit") {
      const std::string& text = document().text();
      const std::string edited = changed(text, command.at("changes"));
      const SolverKind& kind = solver_named_in(solvers(), cases::parse_toml(edited, ""));
      has_changed = document().replace(kind.kept_up(text, edited, folder()));
    } else if (verb == "write") {
      has_changed = write(command.at("name"), command.at("text"));
    } else if (verb == "undo" || verb == "redo") {
      has_changed = verb == "undo" ? document().undo() : document().redo();
    } else {
      return false;
    }
    is_described_ = false;
    if (!has_changed) return true;
    if (is_built_ && player_ && player_->engine().step() > 0) {
      broadcast_.tell_all(notice("The case changed, so the run starts again."));
    }
    is_built_ = false;
    document().autosave();
    return true;
  }

  /// Another page may have opened a case, or the program started again, since `text` was typed.
  bool write(const std::string& name, std::string text) {
    if (document_ && document_->name() == name) return document_->replace(std::move(text));
    keep_as_draft(workspace_, name, text);
    throw InputError({}, fmt::format("the case {} is no longer open", cases::shortened(name)),
                     "open it again to find what you typed, as unsaved edits");
  }

  void obey_of_run(const std::string& verb, const Command& command) {
    if (verb == "frame") return broadcast_.ask(page_, View::from(command));
    if (verb == "stir") {
      return player().controls().stir(command.at("kind"), command.at("id"),
                                      point_of(command.at("at")));
    }
    if (verb == "drag")
      return player().controls().drag(command.at("body"), point_of(command.at("offset")));
    if (verb == "play") return player().play();
    if (verb == "until") return player().play_until(command.at("time"));
    if (verb == "steady") return player().play_until_steady();
    if (verb == "step") return player().step();
    if (verb == "pause") return player().pause();
    if (verb == "study") return start_study(command);
    if (verb == "stop study") return studies_.stop();
    if (verb == "export") return export_file(command);
    if (verb != "reset")
      throw InputError({}, "the studio does not know this command", "reload the page");
    stop_run();
    is_built_ = false;
  }

  Document& document() {
    if (document_) return *document_;
    throw InputError({}, "no case is open", "choose one from the gallery");
  }

  Player& player() {
    document();
    catch_up();
    if (player_) return *player_;
    throw InputError({}, "the case has an error", "correct it first");
  }

  void open(Document next) {
    document_ = std::move(next);
    ++documents_opened_;
    stop_run();
    is_built_ = false;
  }

  /// One from outside the folder becomes a copy inside it.
  void open_argument(const std::filesystem::path& file) {
    if (cases::lies_within(file, workspace_.root()) && file.extension() == ".toml") {
      return open({workspace_, relative(absolute(file))});
    }
    open({workspace_, file.stem(), brought_in(file, workspace_)});
  }

  void save(const std::string& name, bool may_replace) {
    if (!may_replace && document().would_overwrite(name))
      return reply({{"type", "exists"}, {"name", name}});
    const std::filesystem::path old_folder = file().parent_path();
    document().save(name);
    if (file().parent_path() != old_folder) is_built_ = false;  // its paths have changed
    is_described_ = false;
    reply(notice(fmt::format("Saved {}.", name)));
  }

  void require_results_inside() const { workspace_.inside(workspace_.root() / "results"); }

  void start_study(const Command& command) {
    require_results_inside();
    studies_.start(player().engine().definition(), command, options_.execution);
    player().pause();
  }

  void export_file(const Command& command) {
    Engine& engine = player().engine();
    const std::string format = command.at("format");
    if (engine.failure() && format != "summary")
      throw InputError({}, "this run's flow is lost", "reset it");
    if (format == "vtk" && !engine.fields().patches().empty() && !engine.fields().on_scene()) {
      require_results_inside();
      ResultsFolder folder(ResultsFolder::fresh_path(engine.definition().name + "-flow"),
                           ResultsFolder::Mode::refuse);
      return reply(notice(fmt::format("Each level has a file, so they are in a folder. Open {}",
                                      export_patches(engine, folder).string())));
    }
    exports_ = std::make_unique<ScratchFolder>();
    std::filesystem::path path =
        exports_->path() / (format == "summary" ? "summary.json" : "flow.csv");
    if (format == "summary") {
      write_text_file(path, summarise(engine));
    } else if (format == "vtk") {
      path = export_vtk(engine, path);
    } else {
      export_csv(engine, View::from(command).cut(), path);
    }
    reply({{"type", "download"}, {"url", server_.offer(path)}, {"step", engine.step()}});
  }

  std::filesystem::path file() {
    return (workspace_.root() / document().name()).lexically_normal();
  }

  cases::Folder folder() { return {file().parent_path(), workspace_.root()}; }

  void stop_run() {
    broadcast_.show(nullptr);
    player_.reset();
    plays_when_built_ = false;
  }

  /// Edits that come together cost one new run.
  void catch_up() {
    if (!is_built_) build();
    if (!std::exchange(is_described_, true)) broadcast_.tell_all(describe_case());
  }

  void build() {
    const bool plays = plays_when_built_ || (player_ && player_->is_playing());
    stop_run();
    is_built_ = true;
    is_described_ = false;
    error_.reset();
    try {
      Case definition =
          parse_case(document().text(), file(), {}, exec::memory_limit(), workspace_.root());
      definition.kind->prepare_to_watch(definition);
      player_ = std::make_unique<Player>(std::move(definition), options_.execution);
      broadcast_.show(&player_->engine());
      if (plays) player_->play();
      return;
    } catch (const InputError& error) {
      error_ = error;
    } catch (const std::exception& error) {
      error_ = InputError({}, error.what(), "try a coarser grid, or reset the run");
    }
    plays_when_built_ = plays;
  }

  Json describe_case() {
    Json out{{"type", "case"}, {"document", documents_opened_}, {"run", broadcast_.describe()}};
    if (!document_) return out;
    out.update({{"name", document_->name()},
                {"saved", document_->is_saved()},
                {"can_undo", document_->can_undo()},
                {"can_redo", document_->can_redo()}});
    out.update(describe_text(document_->text(), file(), folder(), error_ ? &*error_ : nullptr));
    if (player_) out["model"] = describe_model(player_->engine().definition());
    return out;
  }

  const StudioOptions& options_;
  Workspace workspace_{"."};
  std::unique_ptr<ScratchFolder> exports_;
  Server server_;
  int page_ = 0;  ///< that is being answered

  std::optional<Document> document_;
  int documents_opened_ = 0;
  std::optional<InputError> error_;
  std::unique_ptr<Player> player_;
  bool is_built_ = true, is_described_ = true, has_remarked_ = false, plays_when_built_ = false;

  std::optional<ShapeFile> shape_;  ///< the last that was uploaded, until it has a case
  int shape_upload_ = 0;
  StudyRunner studies_;

  Broadcast broadcast_{&server_};
  Clock::time_point next_frame_ = Clock::time_point::max();
};

}  // namespace

void serve(const StudioOptions& options, const std::function<void(const std::string&)>& announce,
           const std::function<bool()>& goes_on) {
  if (options.execution.ranks.count() > 1) {
    throw InputError({}, "the studio runs in one process",
                     "watch a run on several ranks with `wakeline run --live`");
  }
  Studio studio(options);
  announce(studio.url());
  while (goes_on()) studio.turn();
}

}  // namespace wakeline::studio
