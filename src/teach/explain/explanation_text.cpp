// Writes an explanation as text, for people.
#include <fmt/format.h>

#include <cmath>

#include "framework/io/text.h"
#include "src/teach/explain/explanation.h"

namespace rt {
namespace {

class Narrator {
public:
    explicit Narrator(const Explanation& explanation) : explanation_(explanation), world_(explanation.world) {}

    std::string tell() {
        const std::vector<SampleTrace>& samples = explanation_.trace.samples;
        line(0, fmt::format("pixel {} {} of {}x{}, frame {}", explanation_.x, explanation_.y, world_.settings.width,
                            world_.settings.height, world_.frame));
        for (std::size_t i = 0; i < samples.size(); ++i) {
            text_ += '\n';
            line(0, fmt::format("sample {} of {}, at ({}, {})", i + 1, samples.size(), to_text(samples[i].x),
                                to_text(samples[i].y)));
            for (const RayTrace& ray : samples[i].rays) tell_ray(ray);
            fact(1, "colour", to_text(samples[i].color));
        }
        text_ += '\n';
        fact(0, "mean", to_text(explanation_.trace.color));
        fact(0, "then", film_steps());
        const auto [red, green, blue] = explanation_.levels;
        fact(0, "pixel", fmt::format("{} {} {}", red, green, blue));
        return std::move(text_);
    }

private:
    void line(int indent, std::string_view words) {
        text_ += fmt::format("{:{}}{}\n", "", 2 * indent, printable(words));
    }
    void fact(int indent, std::string_view name, std::string_view value) {
        line(indent, fmt::format("{:<9} {}", name, value));
    }

    bool is_path() const { return world_.settings.integrator.kind == IntegratorKind::path; }

    std::string path_of(ShapeId shape) const { return explanation_.labeler.label(world_.shapes[shape].source).path; }

    static std::string ray_text(const Vector3& origin, const Vector3& direction) {
        return fmt::format("{} + t {}", to_text(origin), to_text(direction));
    }

    void tell_ray(const RayTrace& ray) {
        // A path never branches, so its vertices need no steps.
        const int indent = is_path() ? 2 : ray.depth + 2;
        line(indent - 1, ray.depth == 0 ? "camera ray"
                                        : fmt::format("{} ray, depth {}, weight {}", name_of(ray.kind), ray.depth,
                                                      to_text(ray.weight)));
        if (ray.density > 0) fact(indent, "density", to_text(ray.density) + " per steradian");
        if (ray.survival < 1)
            fact(indent, "roulette",
                 fmt::format("went on with chance {}, which the weight makes up for", to_text(ray.survival)));
        const std::string start = ray.t_start != 0 ? ", from t = " + to_text(ray.t_start) : "";
        fact(indent, "world", ray_text(ray.origin, ray.direction) + start);
        if (ray.hit) {
            tell_hit(ray, *ray.hit, indent);
        } else {
            fact(indent, "hit",
                 fmt::format("nothing; the {} is {}", is_path() && ray.depth > 0 ? "sky" : "background",
                             to_text(ray.background)));
        }
        fact(indent, "adds", to_text(contribution_of(ray)));
    }

    void tell_hit(const RayTrace& ray, const HitTrace& hit, int indent) {
        const Label shape = explanation_.labeler.label(world_.shapes[hit.shape].source);
        fact(indent, "object", ray_text(hit.object_origin, hit.object_direction));
        fact(indent, "hit",
             fmt::format("{}: {} {}{}, material {}", shape.path, shape.kind, shape.name,
                         hit.triangle ? fmt::format(", triangle {}", *hit.triangle) : "",
                         explanation_.labeler.material_name(hit.material).value_or("(unnamed)")));
        fact(indent, "point", fmt::format("{} at t = {}", to_text(hit.point), to_text(hit.t)));
        fact(indent, "normal", to_text(hit.normal));
        fact(indent, "V", to_text(to_viewer_of(ray)));
        if (!is_path() || !hit.ambient.isZero(0)) fact(indent, "ambient", to_text(hit.ambient));
        if (!hit.emission.isZero(0) || hit.emission_weight != 1) {
            fact(indent, "emission",
                 to_text(hit.emission) +
                     (hit.emission_weight != 1 ? ", with the MIS weight " + to_text(hit.emission_weight) : ""));
        }
        for (const LightTrace& light : hit.lights) {
            tell_light(light, highlight_direction(ray, hit, light, world_), indent);
        }
    }

    void tell_light(const LightTrace& trace, const HighlightDirection& highlight, int indent) {
        const Light& light = world_.lights[trace.light];
        const Label label = explanation_.labeler.label(light.source);
        fact(indent, "light", fmt::format("{}: {} light {}", label.path, name_of(light.kind()), label.name));
        fact(indent + 1, "L", fmt::format("{}, N.L = {}", to_text(trace.to_light), to_text(trace.cosine)));
        if (std::isfinite(trace.distance)) {
            fact(indent + 1, light.kind() == LightKind::shape ? "angle" : "falloff",
                 fmt::format("{} at distance {}", to_text(trace.falloff), to_text(trace.distance)));
        }
        fact(indent + 1, "shadow", shadow_text(trace));
        if (trace.visibility == 0) return;
        if (trace.density > 0) {
            fact(indent + 1, "density",
                 fmt::format("{} per steradian, MIS weight {}", to_text(trace.density), to_text(trace.weight)));
        } else if (trace.weight != 1) {
            fact(indent + 1, "weight", to_text(trace.weight) + ", for its share of the light samples");
        }
        fact(indent + 1, "diffuse", to_text(trace.diffuse));
        fact(indent + 1, highlight.is_halfway ? "H" : "R",
             fmt::format("{}, {} = {}", to_text(highlight.direction), highlight.is_halfway ? "N.H" : "R.V",
                         to_text(highlight.cosine)));
        fact(indent + 1, "specular", to_text(trace.specular));
    }

    std::string shadow_text(const LightTrace& light) const {
        switch (verdict_on(light, world_)) {
            case LightVerdict::behind:
                return "no ray: the light is behind the surface, and adds nothing";
            case LightVerdict::unreached:
                return "no ray: none of the light comes this way";
            case LightVerdict::untested:
                return "no ray: shadows are off";
            case LightVerdict::dimmed:
                return fmt::format("dimmed to {} through {}",
                                   light.transmittance.isConstant(light.transmittance[0], 0)
                                       ? to_text(light.visibility)
                                       : to_text(light.transmittance),
                                   path_of(light.blocker));
            case LightVerdict::blocked:
                return fmt::format("blocked by {}, so the light adds nothing", path_of(light.blocker));
            case LightVerdict::clear:
                break;
        }
        return "clear";
    }

    std::string film_steps() const {
        const FilmSettings& film = world_.settings.film;
        const double gamma = film.tone_map.value_or(ToneMap{}).gamma.value_or(film.gamma);
        return fmt::format("{}{}{}{}clamped to 0..1, multiplied by 255 and truncated",
                           film.normalize != Normalize::off ? "divided by the picture's maximum, " : "",
                           film.tone_map ? "tone mapped, " : "",
                           film.exposure != 1 ? fmt::format("exposed by {}, ", to_text(film.exposure)) : "",
                           gamma == srgb_curve ? "put through the sRGB curve, "
                           : gamma != 1        ? fmt::format("raised to 1/{}, ", to_text(gamma))
                                               : "");
    }

    const Explanation& explanation_;
    const World& world_;
    std::string text_;
};

}  // namespace

std::string to_text(const Explanation& explanation) { return Narrator(explanation).tell(); }

}  // namespace rt
