#include "scd/import/xml/xml_objects.h"

#include "framework/io/text.h"
#include "scd/import/xml/xml_geometry.h"
#include "scd/import/xml/xml_materials.h"

namespace rt {
namespace {

/// Turns +y to the vector in `normal`.
Step turn_toward(const Field& normal) {
    const Vector3 up = vector_of(normal.triple(1)).stableNormalized();
    if (up.isZero(0)) normal.error(normal.offset(), "a plane's 'Normal' cannot be zero");
    Affine turn = Affine::Identity();
    if (up != Vector3::UnitY()) turn.linear() << up.unitOrthogonal(), up, up.unitOrthogonal().cross(up);
    return matrix_step(turn, normal.offset());
}

class XmlObjects {
public:
    XmlObjects(const Field& root, XmlTextures& textures, XmlTransformations& transformations, FlatScene& scene)
        : scene_(scene),
          textures_(textures),
          materials_(root, scene),
          vertices_(root, scene.graph),
          transformations_(transformations) {}

    void read(const Field& section) {
        for (const Field& element : section.all({"Sphere", "LightSphere", "Plane", "Triangle", "Mesh", "LightMesh"})) {
            element.name().ends_with("Sphere") || element.name() == "Plane" ? add_shape(element) : add_mesh(element);
        }
        // An id names a mesh if it can, and else an instance: files use the same ids for both.
        const std::size_t first_instance = meshes_.size();
        for (const Field& element : section.all({"MeshInstance"})) register_mesh(element);
        for (std::size_t i = first_instance; i < meshes_.size(); ++i) add_instance_after_its_bases(meshes_[i]);
    }

private:
    /// A mesh or an instance of one, with all that a further instance takes from it.
    struct MeshObject {
        Field element;
        std::string stem;
        enum class State { waiting, visited, placed } state = State::waiting;
        std::uint32_t geometry = 0;  ///< The mesh node of the `Mesh` element.
        std::size_t origin = 0;      ///< That element's place in `meshes_`.
        std::optional<MaterialId> material = {};
        std::vector<TextureMap> maps = {};
        std::optional<Step> placement = {};
    };

    int next_id(const Field& element) { return id_of(element, counts_[element.name()]++); }

    MeshObject& register_mesh(const Field& element) {
        const int id = next_id(element);
        if (element.name().starts_with("Mesh")) mesh_with_id_.try_emplace(id, meshes_.size());
        return meshes_.emplace_back(MeshObject{element, fmt::format("{}{}", lower_case(element.name()), id)});
    }

    void place(const Field& element, NodeId target, std::vector<Step> steps, const std::string& label = {}) {
        if (const Field blur = element["MotionBlur"]) {
            steps.push_back(make_step(Transform::Kind::motion, {blur.triple()}, blur.offset()));
        }
        scene_.place(target, steps, element.offset(), label);
    }

    void place_mesh(MeshObject& object, std::vector<Step> steps) {
        transformations_.append(object.element["Transformations"], steps);
        if (!steps.empty()) object.placement = combine(steps);
        object.state = MeshObject::State::placed;
        place(object.element, {NodeId::Kind::mesh, object.geometry}, std::move(steps), object.stem);
    }

    /// A plane or a sphere.
    void add_shape(const Field& element) {
        const std::string stem = fmt::format("{}{}", lower_case(element.name()), next_id(element));
        ShapeNode shape;
        shape.material = materials_.with_maps(materials_.of_object(element, stem),
                                              textures_.maps(element["Textures"], NodeId::Kind::shape));
        std::vector<Step> steps;
        if (element.name() == "Plane") {
            shape.kind = ShapeKind::plane;
            steps.push_back(turn_toward(element.required("Normal")));
        } else {
            shape.radius = element.required("Radius").number();
        }
        const Field point = element.required(shape.kind == ShapeKind::plane ? "Point" : "Center");
        steps.push_back(make_step(Transform::Kind::translate, {triple_of(vertices_.position(point, point.number()))},
                                  point.offset()));
        transformations_.append(element["Transformations"], steps);
        place(element, {NodeId::Kind::shape, scene_.define(scene_.graph.shapes, shape, stem, element.offset())}, steps);
    }

    void add_mesh(const Field& element) {
        MeshObject& object = register_mesh(element);
        object.material = materials_.of_object(element, object.stem);
        object.maps = textures_.maps(element["Textures"], NodeId::Kind::mesh);

        MeshNode node;
        node.material = materials_.with_maps(object.material, object.maps);
        node.smooth = element["shadingMode"].choice<bool>({{"smooth", true}, {"flat", false}}, false);
        node.weights = NormalWeights::area;
        node.backface = Backface::keep;
        node.uv_origin = UvOrigin::top;
        read_triangles(element, needs_uvs(object), node);
        object.origin = meshes_.size() - 1;
        object.geometry = scene_.define(scene_.graph.meshes, node, object.stem, element.offset());
        place_mesh(object, {});
    }

    bool needs_uvs(const MeshObject& object) const {
        return std::any_of(object.maps.begin(), object.maps.end(), [&](const TextureMap& map) {
            return scene_.graph.textures[map.texture].kind == TextureKind::image;
        });
    }

    void read_triangles(const Field& element, bool with_uvs, MeshNode& node) const {
        const bool is_triangle = element.name() == "Triangle";
        const Field faces = element.required(is_triangle ? "Indices" : "Faces");
        faces["type"].choice<bool>({{"triangle", true}}, true);
        if (const Field file = faces["plyFile"]) {
            // The file has its own vertices, so offsets into the scene's mean nothing.
            faces["vertexOffset"].ignore();
            faces["textureOffset"].ignore();
            node.file = {std::string(file.text().text), file.text().offset};
            return;
        }
        if (is_triangle) {
            for (const Value& index : faces.numbers(3)) vertices_.position(faces, index);
        }
        node.mesh = vertices_.mesh(faces, with_uvs);
    }

    /// Returns the mesh or instance that `baseMeshId` names. If there is none, reports that and returns null.
    MeshObject* base_of(const MeshObject& instance) {
        const Value id = instance.element.required("baseMeshId").number();
        if (id.offset == nowhere) return nullptr;
        const auto entry = mesh_with_id_.find(id.constant);
        if (entry == mesh_with_id_.end()) {
            instance.element.error(id.offset, fmt::format("no Mesh or MeshInstance has the id {}", id.constant));
            return nullptr;
        }
        return &meshes_[entry->second];
    }

    /// A loop, not recursion: a chain of instances may be as long as the file.
    void add_instance_after_its_bases(MeshObject& instance) {
        std::vector<MeshObject*> chain;
        MeshObject* base = &instance;
        for (; base && base->state == MeshObject::State::waiting; base = base_of(*base)) {
            base->state = MeshObject::State::visited;
            chain.push_back(base);
        }
        if (std::count(chain.begin(), chain.end(), base) > 0)
            base->element.error(base->element.offset(), "this instance is its own base");
        const bool has_mesh = base && base->state == MeshObject::State::placed;
        for (; !chain.empty(); base = chain.back(), chain.pop_back()) {
            has_mesh ? add_instance(*chain.back(), *base) : chain.back()->element.ignore();
        }
    }

    void add_instance(MeshObject& instance, const MeshObject& base) {
        const Field& element = instance.element;
        const Field material = element["Material"];
        const Field textures = element["Textures"];
        instance.geometry = base.geometry;
        instance.origin = base.origin;
        instance.material = material ? materials_.find(material) : base.material;
        instance.maps = material || textures ? textures_.maps(textures, NodeId::Kind::mesh) : base.maps;

        MeshNode& node = scene_.graph.meshes[base.geometry];
        const bool lacks_uvs = node.mesh && node.mesh->uvs.values.empty() && !node.mesh->triangles.empty();
        if (lacks_uvs && needs_uvs(instance)) read_triangles(meshes_[base.origin].element, true, node);

        std::vector<Step> steps;
        if (!element["resetTransform"].flag() && base.placement) steps.push_back(*base.placement);
        place_mesh(instance, std::move(steps));
        const std::optional<MaterialId> own_material = materials_.with_maps(instance.material, instance.maps);
        if (own_material != node.material) scene_.graph.groups[0].instances.back().material = own_material;
    }

    FlatScene& scene_;
    XmlTextures& textures_;
    XmlMaterials materials_;
    XmlVertices vertices_;
    XmlTransformations& transformations_;

    std::map<std::string_view, std::size_t> counts_;  ///< The number of elements so far with each tag.
    std::vector<MeshObject> meshes_;
    std::map<double, std::size_t> mesh_with_id_;
};

}  // namespace

void import_xml_objects(const Field& root, XmlTextures& textures, XmlTransformations& transformations,
                        FlatScene& scene) {
    XmlObjects(root, textures, transformations, scene).read(root["Objects"]);
}

}  // namespace rt
