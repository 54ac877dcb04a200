// One run of a program up a ladder: the model of the program so far, and what has been seen of each step.
#pragma once

#include <map>
#include <set>

#include "src/teach/coach/search.h"

namespace rt::coach {

/// The program's pictures, by the names of their scenes.
class PictureCache {
public:
    explicit PictureCache(const DrawScene& draw) : draw_(draw) {}

    const Attempt& get(const SceneFile& scene);
    bool has_pictures() const;

private:
    const DrawScene& draw_;
    std::map<std::string, Attempt> attempts_;
};

class LadderRun {
public:
    LadderRun(const Course& course, PictureCache& pictures, int threads)
        : course_(course), pictures_(pictures), threads_(threads) {}

    void judge(const Step& step);

    /// Call it once all steps are judged, since a later probe may show a mistake that belongs to an earlier step.
    StepReport report_on(const Step& step) const;

    bool has_blamed(const Step& step) const { return records_.contains(step.id) && outcome_of(step) == Outcome::wrong; }

private:
    /// What has been seen of one step, besides the mistakes and formulas in the model.
    struct Record {
        bool has_had_turn = false;  ///< Before that, only the probes of other steps can have shown anything of it.
        const Step* blocked_by = nullptr;
        bool has_failed = false, is_unwritten = false, is_wrong = false;
        bool fails_only_later = false;  ///< If it has failed, the program did draw its first probe.
        bool is_unexplained = false;    ///< It is wrong, and the model does not imitate that.
        std::vector<std::string> facts;
        std::vector<Finding> measured;  ///< Listed mistakes that the model imitates by a measurement.
        std::string output;
        std::optional<Evidence> evidence;
        std::set<Experiment*> experiments;  ///< Its own that were judged, and any others that showed its mistakes.
        std::optional<double> closeness;    ///< This is set if no comparison of pixels can measure it.
        std::vector<std::string> left_out;  ///< The probes whose needs do not work yet.
    };

    /// A probe, the scene that was drawn for it, and the picture.
    struct Trial {
        const Probe* probe = nullptr;
        SceneFile scene;
        std::string text;  ///< The scene without its heading.
        const Bitmap* picture = nullptr;
        Experiment* experiment = nullptr;
        Aspect aspect = Aspect::colors;
    };

    // ladder_run.cpp
    Outcome outcome_of(const Step& step) const;
    double closeness_of(const Step& step) const;
    bool has_had_turn(const Step& step) const {
        return records_.contains(step.id) && records_.at(step.id).has_had_turn;
    }
    const Step* home_of(std::string_view mistake) const;
    Ids course_mistakes() const;
    std::vector<const MistakeForm*> mistakes_in(const Step& step) const;
    const Step* missing_need(const Ids& needs) const;
    const Step* doubtful_need(const Ids& needs) const;
    std::optional<Trial> run(const Step& step, const Probe& probe);
    Experiment* make_experiment(const Trial& trial, const std::string& text);
    void note_file_fault(const Step& step, const Trial& trial, const FileFault& fault);
    void note(const Step& step, const Trial& trial, const Fit& fit = {});
    void mark_wrong(const Step& step, const Trial& trial, const std::string& fact, std::string_view mistake = {});
    void mark_unwritten(const Step& step, const Trial& trial, const std::string& fact, const Fit& fit = {});

    // comparison_steps.cpp
    void compare_probes(const Step& step);
    std::vector<Trial> run_probes(const Step& step);
    bool judge_difference(const Step& step, const Trial& trial, Fit fit, bool may_be_unwritten);
    const Step* doubt_about(const Step& step) const;
    const Step* other_cause(const Step& step, const Trial& trial, const Fit& fit) const;
    bool looks_unwritten(const Step& step, const Trial& trial, const Fit& fit);
    bool noise_responds(const Step& step, const Trial& trial);
    bool would_show_fault(const Step& step, const std::vector<Trial>& trials);

    // explanations.cpp
    SceneTraits traits_of(const Trial& trial) const;
    bool explain(const Step& step, const Trial& trial, const Fit& fit, bool is_in_doubt);
    void adopt(const Step& step, const Trial& trial, const Fit& fit, ProgramModel answer);

    // measured_steps.cpp
    void check_file(const Step& step);
    void measure_window(const Step& step);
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
    bool needs_lights_ = false;           ///< The program draws nothing of a scene that has only ambient light.
    bool follows_materials_ = true;       ///< A red shape is drawn in another colour than a green one.
    const Step* loses_shapes_ = nullptr;  ///< Shapes are missing from this step's probe, for no listed reason.
    std::map<std::string_view, Record> records_;
    std::set<const Mistake*> file_faults_;
    std::map<const Mistake*, Finding> findings_;
    std::map<const Mistake*, std::string> sightings_;  ///< How each one changed the probe in which it was found.
    std::vector<std::unique_ptr<Experiment>> experiments_;
    std::vector<Experiment*> settled_;  ///< Those whose pictures the model draws.
};

}  // namespace rt::coach
