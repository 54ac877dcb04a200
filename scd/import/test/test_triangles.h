// The vertex lists and triangles of a `.test` scene.
#pragma once

#include <memory>
#include <vector>

#include "scd/import/test/matrix_stack.h"
#include "scd/import/test/test_command.h"

namespace rt {

/// One of the format's two lists of vertices, and the triangles that use it. A run of triangles with one matrix and
/// one material becomes a mesh, which holds only the vertices that they use.
class TestTriangles {
public:
    enum class Shading { flat, smooth };

    TestTriangles(Shading shading, FlatScene& scene, MatrixStack& stack)
        : shading_(shading), scene_(scene), stack_(stack) {}

    void add_vertex(TestCommand& command);
    void add_triangle(TestCommand& command, MaterialId material);

    /// Warns of the triangles that had an index out of range.
    void report_skipped(Diagnostics& diagnostics) const;

private:
    struct Vertex {
        Vector3 position = Vector3::Zero();
        Vector3f normal = Vector3f::Zero();
        const Mesh* last_mesh = nullptr;  ///< The last mesh that this vertex was added to.
        std::uint32_t index = 0;          ///< Its index in that mesh.
    };
    struct Run {
        std::shared_ptr<Mesh> mesh;
        std::uint64_t stack_version = 0;
        MaterialId material = 0;
        bool is_mirrored = false;
        bool is_baked = false;  ///< The matrix has no inverse, so it is applied to the corners.
    };

    void start_run(MaterialId material, Offset offset);
    std::uint32_t index_in_run(Vertex& vertex, Offset offset);

    Shading shading_;
    FlatScene& scene_;
    MatrixStack& stack_;
    std::vector<Vertex> vertices_;
    Run run_;
    std::size_t skipped_ = 0;
    Offset first_skipped_ = nowhere;
};

}  // namespace rt
