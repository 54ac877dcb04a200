// One run of a program up a ladder: the model of the program so far, and what has been seen of each step.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "src/teach/coach/measurements.h"
#include "src/teach/coach/picture_cache.h"
#include "src/teach/coach/search.h"

namespace rt::coach {

class LadderRun {
public:
    LadderRun(const Course& course, PictureCache& pictures, int threads)
        : course_(course), pictures_(pictures), threads_(threads) {}

    void judge(const Step& step);

    /// Call it once all steps are judged. It moves the blame from each step whose picture is that of a later step's
    /// mistake, unless that later step has proved right or unwritten.
    void clear_lookalikes();

    /// Call it after that, since a later probe may show a mistake that belongs to an earlier step.
    StepReport report_on(const Step& step) const;

    bool has_blamed(const Step& step) const { return records_.contains(step.id) && outcome_of(step) == Outcome::wrong; }

    const std::vector<SceneFile>& wanted() const { return wanted_; }

private:
    /// What has been seen of one step, besides the mistakes and formulas in the model.
    struct Record {
        bool has_had_turn = false;  ///< Before that, only the probes of other steps can have shown anything of it.
        const Step* blocked_by = nullptr;
        bool has_failed = false, is_unwritten = false, is_wrong = false;
        bool fails_only_later = false;  ///< If it has failed, the program did draw its first probe.
        bool is_unexplained = false;    ///< It is wrong, and the model does not imitate that.
        bool stops_program = false;     ///< It does not work, and the program failed at a later step that needs it.
        Experiment* first_unexplained = nullptr;   ///< It may be a special case.
        std::optional<Detour> detour;              ///< It does not work, but later steps can do without it in this way.
        const Step* avoids_spheres_for = nullptr;  ///< That step's fault spoils the lighting of balls.
        std::vector<std::string> facts;
        std::vector<Finding> measured;  ///< Listed mistakes that the model imitates by a measurement.
        std::string output;
        std::optional<Evidence> evidence;
        std::set<Experiment*> experiments;  ///< Its own that were judged, and any others that showed its mistakes.
        std::optional<double> closeness;    ///< This is set if no comparison of pixels can measure it.
        std::vector<std::string> left_out;  ///< The probes whose needs do not work yet.
        std::size_t covered = 0;            ///< The number of probes that another made needless.
    };

    /// A probe, the scene that was drawn for it, and the picture.
    struct Trial {
        const Probe* probe = nullptr;
        SceneFile scene;
        Setup setup;
        Experiment* experiment = nullptr;
        bool is_blank = false;

        const Bitmap& picture() const { return *setup.picture; }
    };

    /// What a probe that differs from the model says of its step.
    struct Verdict {
        const Step* hidden_by = nullptr;  ///< The difference may be that step's fault.
        bool ends_step = false;           ///< The step's later probes can tell nothing more.
    };

    /// A later step's mistake that gives the picture of a probe of `step`, although earlier pictures do not show it.
    struct Lookalike {
        const Step* step = nullptr;
        const MistakeForm* form = nullptr;
        Trial trial;
        Fit fit;
    };

    // ladder_run.cpp
    Outcome outcome_of(const Step& step) const;
    double closeness_of(const Step& step) const;
    bool has_had_turn(const Step& step) const {
        return records_.contains(step.id) && records_.at(step.id).has_had_turn;
    }
    const Step* home_of(std::string_view mistake) const;
    const Step* home_of(const MistakeForm* form) const;
    Ids course_mistakes() const;
    std::vector<const MistakeForm*> mistakes_in(const Step& step) const;
    bool is_absent(const Step& step) const;
    void note(const Step& step, const Trial& trial, const Fit& fit = {});
    void mark_wrong(const Step& step, const Trial& trial, const std::string& fact, std::string_view mistake = {});
    void mark_unwritten(const Step& step, const Trial& trial, const std::string& fact, const Fit& fit = {});

    // needs.cpp
    bool is_bypassed(const Step& need) const;
    const Step* missing_need(const Ids& needs) const;
    const Step* doubtful_need(const Ids& needs) const;
    const Step* obstacle_to(const Step& step, const Probe& probe) const;
    bool works_without(const Step& step, const Step& missing);
    bool avoid_mirror_rays(const Step& step, const std::vector<Trial>& trials);
    bool avoid_spheres(const Step& step, const std::vector<Trial>& trials);
    void find_detour(const Step& step, const ProgramModel& before);

    // blame.cpp
    const Step* doubt_about(const Step& step) const;
    const Step* ray_fault_in(const Trial& trial) const;
    const Step* unexplained_step_in(const Step& step, const Trial& trial) const;
    const Step* imitated_step_in(const Step& step, const Trial& trial, const Fit& fit) const;
    const Step* other_cause(const Step& step, const Trial& trial, const Fit& fit) const;
    const Step* hider_of(const Step& step, const Trial& trial) const;
    void blame(const Step& step, const Trial& trial, const Fit& fit);

    // trials.cpp
    const Probe& written_with(const Detours& detours, const Step& step, const Probe& probe);
    const Trial* try_probe(const Step& step, const Probe& probe, bool is_lit);
    const Trial* try_probe(const Step& step, const Probe& probe, const Detours& detours);
    SceneFile scene_for(const Step& step, const Probe& probe);
    bool is_wanted(const SceneFile& scene) const;
    const Step* detoured_step() const;
    const Trial* run(const Step& step, const Probe& probe);
    std::vector<Trial> run_probes(const Step& step);
    Experiment* make_experiment(const Setup& setup);
    bool is_picture_of(const std::vector<std::string>& scenes, const Trial& trial);
    void note_file_fault(const Step& step, const Trial& trial, const FileFault& fault);

    // comparison_steps.cpp
    void compare_probes(const Step& step);
    void weigh_trials(const Step& step, const std::vector<Trial>& trials);
    bool may_be_unwritten(const Trial& trial, const std::vector<Trial>& trials);
    Verdict judge_difference(const Step& step, const Trial& trial, Fit fit, bool can_be_unwritten);
    bool looks_unwritten(const Step& step, const Trial& trial, const Fit& fit);
    bool noise_responds(const Step& step, const Trial& trial);
    bool would_show_fault(const Step& step, const std::vector<Trial>& trials);

    // explanations.cpp
    SceneTraits traits_of(const Trial& trial) const;
    bool name_suspect(const Step& step, const Trial& trial, const Fit& fit);
    bool explain(const Step& step, const Trial& trial, const Fit& fit, bool is_in_doubt);
    void adopt(const Step& step, const Trial& trial, const Fit& fit, ProgramModel answer);
    void question_names(const Step& step, const Trial& trial, const Fit& fit);

    // measured_steps.cpp
    void check_file(const Step& step);
    void measure_window(const Step& step);
    bool fit_transposed(const Step& step, const Trial& trial);
    std::optional<WindowFit> find_window(const Trial& trial);
    bool fit_window_to(const Step& step, const Trial& trial);
    void name_window(const Step& step, const Trial& trial);
    void name_sample_place(const Step& step, const Trial& trial);
    void name_orientation(const Trial& trial);
    void check_edges(const Step& step);
    void measure_antialiasing(const Step& step);

    const Course& course_;
    PictureCache& pictures_;
    int threads_;

    ProgramModel program_;
    Background background_;  ///< That of the first outline.
    std::optional<Transposition> transposition_;
    Detours step_detours_;  ///< Those that the step being judged takes, because of the steps that it needs.
    bool avoids_mirror_rays_ = false;
    bool may_lack_depth_zero_ = false;    ///< The program drew nothing of a scene with `maxdepth 0`.
    bool needs_lights_ = false;           ///< The program draws nothing of a scene that has only ambient light.
    bool lights_spoil_all_ = false;       ///< Lights change even a shape that reflects none of their light.
    bool follows_materials_ = true;       ///< A red shape is drawn in another colour than a green one.
    const Step* loses_shapes_ = nullptr;  ///< Shapes are missing from this step's probe, for no listed reason.
    std::vector<Lookalike> lookalikes_;
    std::map<Part, const Step*> ray_faults_;  ///< The steps whose probes that concern a part are unexplained.
    std::vector<SceneFile> wanted_;           ///< See `Report`.
    std::map<std::string_view, Record> records_;
    std::set<const Mistake*> file_faults_;
    std::map<const Mistake*, Finding> findings_;
    std::map<const Mistake*, const Step*>
        homes_;                        ///< The steps to which mistakes were traced, if not the first that lists them.
    std::set<const Mistake*> unsure_;  ///< They fit one probe and not another, so they are not named.
    std::map<const Mistake*, std::string> sightings_;  ///< How each one changed the probe in which it was found.
    std::map<Detours, Course> rewritten_;
    std::map<std::string, Trial> trials_;  ///< By the names of their scenes.
    std::deque<Bitmap> untransposed_;
    std::vector<std::unique_ptr<Experiment>> experiments_;
    std::vector<Experiment*> settled_;  ///< Those whose pictures the model draws.
};

}  // namespace rt::coach
