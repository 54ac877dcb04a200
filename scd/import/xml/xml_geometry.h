// The vertices and transformations that the objects of an XML scene share.
#pragma once

#include <memory>

#include "scd/import/flat_scene.h"
#include "scd/import/xml/xml_ids.h"

namespace rt {

/// `VertexData` and `TexCoordData`.
class XmlVertices {
public:
    /// Each `binaryFile` is added to the inputs of `graph`.
    XmlVertices(const Field& root, Graph& graph);

    /// The vertex that `index`, a number in `field`, names. If there is none, that is reported.
    Vector3 position(const Field& field, Value index) const;

    /// The triangles that `faces` lists, with only the vertices that they use.
    std::shared_ptr<const Mesh> mesh(const Field& faces, bool needs_uvs) const;

private:
    enum class Words { floats, integers };

    /// The field's numbers, or those of its `binaryFile`, in whole groups of `size`.
    std::vector<Value> read_groups(const Field& field, std::size_t size, Words words) const;
    std::vector<Value> read_binary_groups(const Field& file, std::size_t size, Words words) const;

    template <class Vector>
    std::vector<Vector> read_vectors(const Field& field, std::string_view type) const;

    /// The entry with that number, or null.
    template <class T>
    const T* numbered(const std::vector<T>& list, double number) const;

    Graph& graph_;
    int first_number_;  ///< 1, or 0 with `ZeroBasedIndexing`.
    std::vector<Vector3> positions_;
    std::vector<Vector2f> uvs_;
};

/// The `Transformations` section.
class XmlTransformations {
public:
    explicit XmlTransformations(const Field& section);

    /// Appends the steps of a list such as "s1 r2 t1".
    void append(const Field& list, std::vector<Step>& steps);

private:
    static constexpr std::string_view letters = "tsrc";
    std::array<IdTable<Step>, 4> tables_;
};

}  // namespace rt
