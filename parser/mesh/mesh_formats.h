// The readers behind `parse_mesh`. Each reports warnings, and throws `Malformed` at the first error.
#pragma once

#include "parser/mesh/mesh_file.h"

namespace rt {

MeshFile read_obj(const Source& source, Diagnostics& diagnostics);
MeshFile read_ply(const Source& source, Diagnostics& diagnostics);
MeshFile read_smf(const Source& source, Diagnostics& diagnostics);
MeshFile read_stl(const Source& source, Diagnostics& diagnostics);

}  // namespace rt
