// What differs between operating systems. No other file calls POSIX or Windows.
#pragma once

namespace rt {

/// Call first in `main`. Makes paths and the console UTF-8, and has Ctrl-C remove unfinished output files.
void prepare_process();

/// The cores that this process may use.
int usable_cores();

bool stderr_is_terminal();

}  // namespace rt
