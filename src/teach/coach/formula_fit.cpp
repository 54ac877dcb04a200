// Fits a factor and an exponent to one term of the shading, and lists wrong curves for a light's fading.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/teach/coach/measurements.h"
#include "src/teach/coach/probe_model.h"

namespace rt::coach {
namespace {

using reference::Rgb;
using reference::Surface;
using reference::Tracer;

/// Returns the steps in which `term` is its coefficient times `gain`, times its cosine or lobe raised to `power`.
std::function<void(reference::Steps&)> reshaped(Term term, const Rgb& gain, double power) {
    return [=](reference::Steps& steps) {
        const auto reshape = [=](const auto& step, Reflectance Material::*coefficient) {
            return [=](const Surface& at, const Vector3& to_light) -> Rgb {
                const Rgb most = reference::rgb(at.material->*coefficient), value = step(at, to_light);
                if (!(value.sum() > 0)) return Rgb::Zero();
                return gain * most * std::pow(value.sum() / most.sum(), power);
            };
        };
        if (term == Term::diffuse) steps.diffuse = reshape(steps.diffuse, &Material::diffuse);
        if (term == Term::highlight) steps.highlight = reshape(steps.highlight, &Material::specular);
        if (term != Term::ambient) return;
        steps.ambient = [gain, step = steps.ambient](const Tracer& tracer, const Surface& at) -> Rgb {
            return gain * step(tracer, at);
        };
    };
}

struct GainAndPower {
    Rgb gain;
    double power = 1;
};

/// Fits log(theirs / coefficient) = log(gain) + power * log(cosine), by least squares.
std::optional<GainAndPower> fit_gain_and_power(Experiment& experiment, const ProgramModel& program, Term term,
                                               bool fits_power) {
    const Bitmap picture = thinned(experiment.picture());
    const auto model = [&](double power) {
        ProgramModel changed = program;
        changed.formulas.push_back({.make = reshaped(term, Rgb::Ones(), power)});
        return ProbeModel(experiment.scene().as_seen_by(changed).value(), changed, Aspect::colors, picture.width,
                          picture.height);
    };
    ProbeModel right = model(1), flat = model(0);
    Eigen::Array3d count = Rgb::Zero(), xs = count, ys = count, xxs = count, xys = count;
    for (int y = unjudged_border; y < picture.height - unjudged_border; y += 2) {
        for (int x = unjudged_border; x < picture.width - unjudged_border; x += 2) {
            const Vector2 point(x + 0.5, y + 0.5);
            const Color ours = right.levels_at(point), most = flat.levels_at(point);
            // A pixel near an outline may be partly background.
            const auto shape = right.shape_at(point);
            if (right.shape_at(point + Vector2(1, 1)) != shape || right.shape_at(point - Vector2(1, 1)) != shape ||
                right.shape_at(point + Vector2(1, -1)) != shape || right.shape_at(point - Vector2(1, -1)) != shape)
                continue;
            for (int c = 0; c < 3; ++c) {
                const int own = program.channels[static_cast<std::size_t>(c)];
                const double theirs = picture.at(x, y)[own] + 0.5;
                if (theirs < 8 || theirs > 250 || ours[own] < 1) continue;
                const double weight = theirs * theirs;  // A level matters less to the logarithm of a bright pixel.
                const double from = std::log(ours[own] / most[own]), to = std::log(theirs / most[own]);
                count[c] += weight;
                xs[c] += weight * from;
                ys[c] += weight * to;
                xxs[c] += weight * from * from;
                xys[c] += weight * from * to;
            }
        }
    }
    if (!(count > 0).all()) return std::nullopt;
    const double power = fits_power ? (xys - xs * ys / count).sum() / (xxs - xs * xs / count).sum() : 1;
    if (!(power > 0.05 && power < 20)) return std::nullopt;
    return GainAndPower{((ys - power * xs) / count).exp(), power};
}

FittedFormula formula_of(const GainAndPower& fitted, Term term, std::string_view step) {
    const Rgb& gain = fitted.gain;
    const bool is_grey = gain.maxCoeff() < 1.04 * gain.minCoeff(), is_one = is_grey && std::abs(gain.mean() - 1) < 0.02;
    const char* const name = term == Term::ambient   ? "ambient term"
                             : term == Term::diffuse ? "diffuse term"
                                                     : "highlight";
    FittedFormula formula{.step = step, .make = reshaped(term, gain, fitted.power)};
    if (fitted.power != 1) {
        formula.words = term == Term::diffuse
                            ? fmt::format("Diffuse light follows (N.L)^{:.1f}, and should follow N.L. ", fitted.power)
                            : fmt::format("The highlight's exponent is {:.2f} times the scene's. ", fitted.power);
    } else if (is_grey) {
        formula.gain = gain.mean();
    }
    if (!is_grey) {
        formula.words += fmt::format(
            "The {}'s red, green and blue are {:.2f}, {:.2f} and {:.2f} times what they should be, "
            "so a colour is missing from its product or is there twice. ",
            name, gain[0], gain[1], gain[2]);
    } else if (!is_one || fitted.power == 1) {
        formula.words += fmt::format("The {} is {:.2f} times as bright as it should be. ", name, gain.mean());
    }
    formula.words.pop_back();
    return formula;
}

/// A way to fade. In SCD `a` is the falloff and `b` the dead distance. In a `.test` scene they are c0, c1 and c2.
struct Curve {
    const char* words;
    double (*divisor)(double d, double a, double b, double c);
};

const std::vector<Curve> scd_curves{
    {"d^falloff + deaddistance", [](double d, double a, double b, double) { return a == 0 ? 1 : std::pow(d, a) + b; }},
    {"d^falloff + deaddistance", [](double d, double a, double b, double) { return std::pow(d, a) + b; }},
    {"(d^2 + deaddistance)^falloff", [](double d, double a, double b, double) { return std::pow(d * d + b, a); }},
    {"(d + deaddistance)^-falloff", [](double d, double a, double b, double) { return std::pow(d + b, -a); }},
    {"(d - deaddistance)^falloff", [](double d, double a, double b, double) { return std::pow(d - b, a); }},
    {"(1 + deaddistance)^falloff", [](double, double a, double b, double) { return std::pow(1 + b, a); }},
    {"d + deaddistance", [](double d, double, double b, double) { return d + b; }},
    {"(d + deaddistance)^2", [](double d, double, double b, double) { return (d + b) * (d + b); }},
    {"d", [](double d, double, double, double) { return d; }},
    {"d^2", [](double d, double, double, double) { return d * d; }},
};

const std::vector<Curve> test_curves{
    {"c0 + c1 d", [](double d, double a, double b, double) { return a + b * d; }},
    {"c0 + c2 d^2", [](double d, double a, double, double c) { return a + c * d * d; }},
    {"c0 + c1 d + c2 d", [](double d, double a, double b, double c) { return a + (b + c) * d; }},
    {"c0 + c1 d^2 + c2 d^4", [](double d, double a, double b, double c) { return a + (b + c * d * d) * d * d; }},
    {"c0 + c1 d + c0 d^2", [](double d, double a, double b, double) { return a + (b + a * d) * d; }},
    {"c0 + c1 d + c1 d^2", [](double d, double a, double b, double) { return a + (b + b * d) * d; }},
    {"c2 + c1 d + c0 d^2", [](double d, double a, double b, double c) { return c + (b + a * d) * d; }},
    {"c0 + c1 + c2", [](double, double a, double b, double c) { return a + b + c; }},
    {"1 / (c0 + c1 d + c2 d^2)", [](double d, double a, double b, double c) { return 1 / (a + (b + c * d) * d); }},
    {"d", [](double d, double, double, double) { return d; }},
    {"d^2", [](double d, double, double, double) { return d * d; }},
};

FittedFormula formula_of(const Curve& curve, bool is_test, std::string_view step) {
    const auto make = [curve, is_test](reference::Steps& steps) {
        steps.falloff = [=](const Light& light, const Vector3& point) {
            const PointLight* const bulb = light.point();
            if (!bulb) return 1.0;
            const std::array<float, 3> terms =
                is_test ? bulb->attenuation.value_or(std::array<float, 3>{1, 0, 0})
                        : std::array<float, 3>{bulb->falloff_exponent, bulb->dead_distance, 0};
            return 1 / curve.divisor((point - bulb->position).norm(), terms[0], terms[1], terms[2]);
        };
    };
    return {step,
            fmt::format("At the distance d, light is divided by {}, and should be by {}.", curve.words,
                        is_test ? "c0 + c1 d + c2 d^2" : "(d + deaddistance)^falloff"),
            make};
}

}  // namespace

std::vector<FittedFormula> guess_formulas(Experiment& experiment, const ProgramModel& program, Term term,
                                          std::string_view step, std::string_view fading_step) {
    std::vector<FittedFormula> formulas;
    const bool is_test = experiment.scene().traits().has_matrix_stack;
    if (term == Term::falloff || term == Term::diffuse) {
        for (const Curve& curve : is_test ? test_curves : scd_curves)
            formulas.push_back(formula_of(curve, is_test, fading_step));
    }
    if (term == Term::none || term == Term::falloff) return formulas;
    for (const bool fits_power : {false, true}) {
        if (fits_power && term == Term::ambient) break;
        if (const auto fitted = fit_gain_and_power(experiment, program, term, fits_power))
            formulas.push_back(formula_of(*fitted, term, step));
    }
    return formulas;
}

std::string describe_fading(Experiment& experiment, const ProgramModel& program) {
    const Bitmap& picture = experiment.picture();
    const auto levels_with = [&](const std::function<double(const Light&, const Vector3&)>& falloff, int x, int y) {
        ProgramModel changed = program;
        changed.formulas.push_back({.make = [&](reference::Steps& steps) { steps.falloff = falloff; }});
        ProbeModel model(experiment.scene().as_seen_by(changed).value(), changed, Aspect::colors, picture.width,
                         picture.height);
        return double(model.levels_at({x + 0.5, y + 0.5})[1]);
    };
    const auto distance = [](const Light& light, const Vector3& point) {
        return light.point() ? (light.point()->position - point).norm() : 0;
    };
    std::string words;
    for (const int percent : {42, 66}) {
        const int x = picture.width * percent / 100, y = picture.height * 42 / 100, theirs = picture.at(x, y)[1];
        const double whole = levels_with([](const Light&, const Vector3&) { return 1.0; }, x, y);
        const double away = levels_with(distance, x, y) / whole;
        if (!(whole > 16 && away > 0) || theirs == 255) continue;
        words +=
            fmt::format("{}At the distance {:.1f}, {:.2f} of the light arrives, and {:.2f} should.",
                        words.empty() ? "" : " ", away, theirs / whole, levels_with(reference::falloff, x, y) / whole);
    }
    return words;
}

}  // namespace rt::coach
