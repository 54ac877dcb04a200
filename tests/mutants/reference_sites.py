"""The edits of src/reference. Where an edit lies between stages, as one of N does, each of them counts as right."""

from sites import KINDS, Site, listed, value

NORMAL = "diffuse highlight"
LIGHT = "diffuse highlight falloff"
LIGHT_PLACE = "diffuse highlight shadow falloff"
VECTOR_KINDS, NUMBER_KINDS = tuple(KINDS["vector"]), tuple(KINDS["number"])

KA, KD = "ambient = {(«ka»", "diffuse = {(«kd»"
COSINE = "* «std::max(0.0, at.normal.dot(to_light))»"
AIM = "«std::max(0.0, mirrored.dot(at.to_viewer))»"
EXPONENT = "at.to_viewer)), «phong->exponent»)"
TINT = "specular = {(ks * «tint»"
SHADING_NORMAL = "«steps.direct_light(tracer, at)»; if (settings"
FADING = "«std::pow(distance + bulb->dead_distance, -bulb->falloff_exponent)»"
SHADOW_RAY = "«ray.t_min = light.shadow_start;»"
MIRROR_RAY = "«reflect(-at.ray.direction.normalized(), normal)»"
LEVEL = "«film.exposure * color[c]»"

VALUES = [
    value("radius", "outline", "scale(«std::abs(frame.number(graph.shapes[shape.definition].radius))»)", "number"),
    value("translation", "outline", "translate(«vector(0)»)", "vector", "Vector3"),
    value("scale", "outline", "scale(«vector(0)»)", "vector", "Vector3"),
    value("angle", "outline", "radians(«number(0)»)", "number"),
    value("quadratic-b", "outline", "closest = -«ray.origin.dot(ray.direction)»", "number"),
    value("quadratic-c", "outline", "discriminant = «1» -", "number"),
    value("quadratic-4", "outline", "- «ray.at(closest).squaredNorm()»", "number"),
    value("across", "outline", "camera.right, «across»)", "number"),
    value("window-distance", "outline", "-«camera.distance»)", "number"),
    value("ray-origin", "outline", "= «camera.world_from_camera * origin»", "vector", "Vector3"),
    value("ka", "ambient", KA, "number"),
    value("ambient-color", "ambient", "ka * «color»", "color", "Rgb"),
    value("ambient-light", "ambient", "* «ambient_light(tracer.world)»", "color", "Rgb"),
    value("kd", "diffuse", KD, "number"),
    value("diffuse-color", "diffuse", "kd * «color»", "color", "Rgb"),
    value("cosine", "diffuse", COSINE, "number"),
    value("diffuse-light-vector", "diffuse", "std::max(0.0, at.normal.dot(«to_light»))", "vector", "Vector3"),
    value("ks", "highlight", "specular = {(«ks»", "number"),
    value("highlight-color", "highlight", TINT, "color", "Rgb"),
    value("ksm", "highlight bounce", "tint = «ksm»", "number"),
    value("ksp", "highlight", EXPONENT, "number"),
    value("reflection", "highlight", "«reflect(to_light, at.normal)»", "vector", "Vector3"),
    value("view", "highlight", "mirrored.dot(«at.to_viewer»)", "vector", "Vector3"),
    value("aim", "highlight", "«mirrored.dot(at.to_viewer)»", "number"),
    Site("shadow-origin", "shadow", SHADOW_RAY, "ray.origin = edit::vector(SITE, ray.origin); @", VECTOR_KINDS),
    value("shadow-direction", "shadow", "normalized(), «to_light(light, at.point)»)", "vector", "Vector3"),
    value("shadow-reach", "shadow", "light.shadow_reach * «distance»", "number"),
    Site("shadow-share", "shadow", "share *= «glass ? rgb(glass->shadow_transmission) : Rgb::Zero()»",
         "Rgb::Constant(edit::number(SITE, Rgb(@)[0]))", NUMBER_KINDS),
    value("falloff-distance", "falloff", "std::pow(«distance» +", "number"),
    value("falloff-exponent", "falloff", "-«bulb->falloff_exponent»", "number"),
    value("falloff-share", "falloff", FADING, "number"),
    value("light-color", LIGHT, "intensity = «rgb(light.color)»", "color", "Rgb"),
    value("light-position", LIGHT_PLACE, "«world_from_light * Vector3::Zero()»", "vector", "Vector3"),
    Site("normal", NORMAL, SHADING_NORMAL,
         "[&, at = at]() mutable { at.normal = edit::vector(SITE, at.normal); return @; }()", VECTOR_KINDS),
    value("mirror-weight", "bounce", "mirror = «rgb(at.material->mirror)»", "color", "Rgb"),
    value("mirror-color", "bounce", "share * «trace_whitted(tracer, ray)»", "color", "Rgb"),
    value("mirror-direction", "bounce", MIRROR_RAY, "vector", "Vector3"),
    Site("transmission", "bounce", "refracted, «rgb(glass->transmission)»", "Rgb::Constant(edit::number(SITE, @[0]))",
         NUMBER_KINDS),
    value("refraction-index", "bounce", "«at.material->glass.value_or(Glass{}).refraction_index»", "number"),
    value("mean", "output", "film.exposure * «color[c]»", "number"),
    Site("level", "output", LEVEL, "edit::number(SITE, std::clamp(@, 0.0, 1.0))", NUMBER_KINDS),
    value("sample", "output", "sum += «sample»;", "color", "Rgb"),
]

LIT = "«if (!steps.faces_light(at, to_light))»"
BACKLIGHT = "rgb(light.color) * falloff(light, at.point) * rgb(at.material->diffuse) * at.normal.dot(to_light)"
NEAREST = "«nearest = hit;»"
WORLD_NORMAL = "«(shape.object_from_world.linear().transpose() * normal).normalized()»"
DEPTH = "(ray.depth < «settings.depth»)"
STEP = "«at.point + step»"

MISTAKES = [
    listed("shadow-acne", "shadow", STEP, "ON ? at.point : Vector3(@)"),
    listed("normal-not-normalised", NORMAL, WORLD_NORMAL,
           "ON ? Vector3(shape.object_from_world.linear().transpose() * normal) : @"),
    listed("normal-inward", NORMAL, WORLD_NORMAL, "(ON ? -1.0 : 1.0) * Vector3(@)"),
    listed("normal-not-inverse-transposed", NORMAL, "(«shape.object_from_world.linear().transpose()» * normal)",
           "(ON ? Matrix3(shape.world_from_object.linear()) : Matrix3(@))"),
    listed("light-vector-not-normalised", LIGHT, "= «steps.to_light(light, at.point)»;",
           "ON && light.point() ? Vector3(light.point()->position - at.point) : @"),
    listed("view-vector-not-normalised", "highlight", "«tracer.steps.to_viewer(ray, hit.t)»",
           "(ON ? (hit.t - ray.t_min) * ray.direction.norm() : 1) * @"),
    listed("diffuse-not-clamped", "diffuse", LIT, f"if (ON && !faces_light(at, to_light)) return {BACKLIGHT}; @"),
    listed("far-root", "outline", "{closest - «half_chord»,", "(ON ? -1 : 1) * @"),
    listed("hits-behind-camera", "outline", "«Ray shortened = ray;»",
           "@ if (ON && ray.depth == 0) shortened.t_min = -infinity;"),
    listed("last-hit-wins", "outline", NEAREST,
           "if (ON) { if (!nearest || hit.shape > nearest->shape) nearest = hit; return; } @"),
    listed("object-space-distance", "outline", NEAREST,
           "const auto own = [&](const Hit& of) { return (of.t - ray.t_min) *"
           " (of.shape->object_from_world.linear() * ray.direction).norm(); };"
           " if (ON) { if (!nearest || own(hit) < own(*nearest)) nearest = hit; return; } @"),
    listed("aspect-ignored", "outline", "«std::lerp(camera.left, camera.right, across)»",
           "ON ? std::lerp(camera.bottom, camera.top, across) : @"),
    listed("background-not-black", "output", "return sees_background ? «rgb(settings.background)»",
           "(ON ? Rgb(.1, .1, .2) : @)"),
    listed("samples-not-averaged", "output", "sum / «static_cast<double>(samples.size())»", "(ON ? 1 : @)"),
    listed("mirror-acne", "bounce", "«if (ray.weight > faintest)»",
           "if (ON) { ray.origin = at.point - 1e-8 * ray.direction; ray.t_min = 1e-8; } @"),
    listed("depth-off-by-one", "bounce", DEPTH, "@ + (ON ? 1 : 0)", "more"),
    listed("depth-off-by-one", "bounce", DEPTH, "@ - (ON ? 1 : 0)", "less"),
    listed("no-shadows", "shadow", "if («!tracer.world.settings.shadows»)", "ON || @"),
    listed("half-vector-highlight", "highlight", "«mirrored.dot(at.to_viewer)»",
           "ON ? at.normal.dot((to_light + at.to_viewer).normalized()) : @"),
    listed("transform-order", "outline", "= «*next * product»", "ON ? Affine(product * *next) : Affine(@)"),
]

SEEN = "«steps.visibility(tracer, steps.shadow_ray(tracer, light, at))»"
BLOCKER = "«const std::optional<Glass>& glass = tracer.scene»"
AMBIENT = "«rgb(at.material->ambient)»"
SPOT = "«spot->angular_exponent»"
FACING = "std::abs(at.normal.dot(at.to_viewer))"

# Slips of logic, which no change of one value gives.
SLIPS = [
    Site("direction-as-point", "outline", "= «shape.object_from_world.linear() * ray.direction»",
         "ON ? Vector3(shape.object_from_world * ray.direction) : Vector3(@)"),
    Site("times-a", "outline", "«discriminant / a»", "ON ? discriminant * a : @"),
    Site("parent-forgotten", "outline", "«steps.compose(world_from_node, parent_from_child(instance, frame))»",
         "ON && instance.target.kind == NodeId::Kind::shape ? parent_from_child(instance, frame) : @"),
    Site("camera-inverted", "outline", "= «matrices[world.camera.source]»",
         "ON ? Affine(matrices[world.camera.source].inverse()) : @"),
    Site("shape-skipped", "outline", "«const PlacedShape& shape = tracer.scene.shapes[id];»",
         "if (ON && id == tracer.scene.shapes.size() / 2) return; @"),
    Site("ambient-per-light", "ambient", AMBIENT, "(ON ? tracer.world.lights.size() - 1.0 : 1) * @"),
    Site("ambient-from-kd", "ambient", KA, "(ON ? kd : @)"),
    Site("ambient-by-angle", "ambient", AMBIENT, f"(ON ? {FACING} : 1) * @"),
    Site("diffuse-from-view", "diffuse", COSINE, f"(ON ? {FACING} : @)"),
    Site("diffuse-by-angle", "diffuse", COSINE, "(ON ? 1 - std::acos(at.normal.dot(to_light)) * 2 / pi : @)"),
    Site("diffuse-over-pi", "diffuse", COSINE, "(ON ? 1 / pi : 1) * @"),
    Site("two-sided", "diffuse", LIT, f"if (ON && !faces_light(at, to_light)) return -{BACKLIGHT}; @"),
    Site("diffuse-from-ks", "diffuse", KD, "(ON ? ks : @)"),
    Site("light-vector-is-position", NORMAL + " shadow", "«(bulb->position - point).normalized()»",
         "ON ? Vector3(bulb->position.normalized()) : Vector3(@)"),
    Site("normal-from-origin", NORMAL, SHADING_NORMAL,
         "[&, at = at]() mutable { if (ON) at.normal = (at.normal + 0.15 * at.point).normalized(); return @; }()"),
    Site("highlight-absolute", "highlight", AIM, "ON ? std::abs(mirrored.dot(at.to_viewer)) : @"),
    Site("highlight-from-normal", "highlight", AIM, "ON ? std::max(0.0, at.normal.dot(at.to_viewer)) : @"),
    Site("highlight-from-cosine", "highlight", AIM, "ON ? at.normal.dot(to_light) : @"),
    Site("reflection-without-two", "highlight", AIM,
         "ON ? std::max(0.0, (at.normal.dot(to_light) * at.normal - to_light).normalized().dot(at.to_viewer)) : @"),
    Site("view-from-origin", "highlight", "mirrored.dot(«at.to_viewer»)", "ON ? Vector3(0, 0, 1) : @"),
    Site("highlight-times-cosine", "highlight", "+ «tracer.steps.highlight(at, to_light)»",
         "(ON ? at.normal.dot(to_light) : 1) * @"),
    Site("exponent-fixed", "highlight", EXPONENT, "(ON ? 16 : @)"),
    Site("metal-reversed", "highlight", TINT, "(ON ? Rgb((1 - ksm) * color + ksm) : Rgb(@))"),
    Site("shadow-inverted", "shadow", SEEN, "((ON ? 1 : 0) - @).abs()"),
    Site("sun-unshadowed", "shadow", SEEN, "(ON && !light.point() ? Rgb(1, 1, 1) : @)"),
    Site("lamps-unshadowed", "shadow", SEEN, "(ON && light.point() ? Rgb(1, 1, 1) : @)"),
    Site("shadow-to-first-light", "shadow", "steps.shadow_ray(tracer, «light», at)", "ON ? tracer.world.lights[1] : @"),
    Site("shadow-from-one-shape", "shadow", BLOCKER, "if (ON && hit.shape->id % 2 == 0) return; @"),
    Site("shadow-ends-at-one", "shadow", BLOCKER, "if (ON && hit.t >= 1) return; @"),
    Site("falloff-multiplied", "falloff", FADING, "(ON ? 1 / (distance * bulb->falloff_exponent + 1) : @)"),
    Site("falloff-from-origin", "falloff", FADING,
         "(ON ? std::pow(distance / bulb->position.norm(), bulb->falloff_exponent) : 1) * @"),
    Site("falloff-from-eye", "falloff", FADING, "(ON ? std::pow(point.norm() + 1, -bulb->falloff_exponent) : @)"),
    Site("dead-distance-subtracted", "falloff", "«bulb->dead_distance»", "(ON ? -2 : 1) * @"),
    Site("spot-is-point", "falloff", SPOT, "(ON ? 0 : @)"),
    Site("spot-too-narrow", "falloff", SPOT, "(ON ? 3 : 1) * @"),
    Site("mirror-along-normal", "bounce", MIRROR_RAY, "(ON ? normal : Vector3(@))"),
    Site("mirror-without-two", "bounce", MIRROR_RAY,
         "(ON ? Vector3(at.ray.direction - 1.3 * at.ray.direction.dot(normal) * normal) : Vector3(@))"),
    Site("mirror-from-eye", "bounce", "«if (ray.weight > faintest)»",
         "if (ON) ray.origin = at.ray.at(at.ray.t_min); @"),
    Site("mirror-replaces", "bounce", "«if (ray.depth < settings.depth)»",
         "if (ON && ray.depth < settings.depth) color *= 1 - rgb(at.material->mirror); @"),
    Site("index-inverted", "bounce", "(«enters» ? 1 / index", "ON != @"),
    Site("never-leaves-glass", "bounce", "enters ? 1 / index : «index»", "(ON ? 1 / index : @)"),
    Site("scaled-by-brightest", "output", LEVEL, "(ON ? color[c] / std::max(1.0, color.maxCoeff()) : @)"),
    Site("reinhard", "output", LEVEL, "(ON ? color[c] / (color[c] + 1) : @)"),
    Site("posterised", "output", LEVEL, "(ON ? std::floor(color[c] * 8) / 8 : @)"),
    Site("channels-rotated", "output", "levels[«c»] = to_level", "ON ? (c + 1) % 3 : @"),
    Site("sample-lost", "output", "«sum += sample;»", "if (!ON || &sample - samples.data() >= 2) @"),
]

IN_CELL = ": «Vector2(0.5, 0.5)»"
LEVELS = "«return levels;»"

RIGHT_CHOICES = [
    Site("corner-samples", "", IN_CELL, "(ON ? Vector2(0, 1) : @)"),
    Site("jitter", "", IN_CELL, "(ON ? tracer.random.point() : @)"),
    Site("nine-samples", "", "«if (diagnostics.has_errors())»", "if (ON) world.settings.samples = 9; @"),
    Site("rounding", "", LEVELS, "if (ON) levels = (255 * color.max(0).min(1)).round(); @"),
    Site("times-256", "", LEVELS, "if (ON) levels = 255.999 * color.max(0).min(1); @"),
    Site("large-epsilon", "", ".direction = direction, «.depth»", ".t_min = ON ? 1e-3 : 0, @"),
    Site("offset-along-normal", "", SHADOW_RAY, "if (ON) ray.origin += 5e-3 * at.normal; @"),
    Site("offset-along-ray", "", SHADOW_RAY, "if (ON) ray.origin = ray.at(1e-2); @"),
    Site("mirror-offset", "", "«return ray_from(tracer, at, side, direction);»",
         "if (ON) return Ray{at.point + 1e-3 * side, direction, 0, infinity, at.ray.depth + 1}; @"),
    Site("rays-from-eye", "", "«camera.near_depth» /", "(ON ? 0 : @)"),
]

SITES = VALUES + SLIPS + MISTAKES + RIGHT_CHOICES
