// Mistakes in writing the picture's file. They have no forms, since nothing needs to imitate them: src/teach/picture/
// finds them as it reads the file.
#pragma once

#include "src/teach/mistakes/mistake.h"

namespace rt::mistakes {

inline const Mistake levels_over_maximum{
    .id = "levels-over-maximum",
    .stage = Stage::output,
    .summary = "The file holds levels above the maximum that its header gives.",
    .advice = "Clamp each channel to 0..1 before multiplying by 255. Viewers refuse such a level, or wrap it round.",
};

inline const Mistake levels_negative{
    .id = "levels-negative",
    .stage = Stage::output,
    .summary = "The file holds negative levels.",
    .advice =
        "Clamp each channel to 0..1. Light is never negative, so also look for a dot product without max(0, ...).",
};

inline const Mistake levels_nan{
    .id = "levels-nan",
    .stage = Stage::output,
    .summary = "The file holds levels that are not a number (NaN).",
    .advice =
        "NaN comes from the root or power of a negative number, from 0 / 0, and from normalising a zero vector. As an "
        "int it prints as -2147483648. Stop in a debugger at the first such pixel.",
};

inline const Mistake levels_not_whole{
    .id = "levels-not-whole",
    .stage = Stage::output,
    .summary = "The file's numbers are not written as whole numbers, so most viewers refuse it.",
    .advice = "Multiply each channel by 255, and convert it to an int before you print it.",
};

inline const Mistake too_many_levels{
    .id = "too-many-levels",
    .stage = Stage::output,
    .summary = "The file holds more numbers than its header's size calls for.",
    .advice = "Write exactly three numbers for each pixel. Look for <= where a loop over rows or columns needs <.",
};

inline const Mistake text_in_picture{
    .id = "text-in-picture",
    .stage = Stage::output,
    .summary = "The program's messages are mixed into the picture's file.",
    .advice = "If the picture goes to standard output, print progress and other messages to standard error.",
};

inline const Mistake text_mode{
    .id = "text-mode",
    .stage = Stage::output,
    .summary = "The file was written in Windows' text mode, which puts a byte of 13 before each byte of 10.",
    .advice = "Open the file with std::ios::binary, or with \"wb\" if you use fopen.",
};

inline const Mistake bmp_offset{
    .id = "bmp-offset",
    .stage = Stage::output,
    .summary = "The BMP's header does not say where its pixels start.",
    .advice = "Bytes 10 to 13 of the file hold the offset of the pixels, which is 54 after the usual two headers.",
};

inline const Mistake bmp_header_padded{
    .id = "bmp-header-padded",
    .stage = Stage::output,
    .summary = "The BMP's first header has 16 bytes, and should have 14.",
    .advice = "The compiler pads a struct after the two letters BM. Write the fields one by one, or pack the struct.",
};

inline const Mistake bmp_rows_not_padded{
    .id = "bmp-rows-not-padded",
    .stage = Stage::output,
    .summary = "The BMP's rows are not padded, so viewers shear the picture or refuse it.",
    .advice = "After each row, write zeros until its length in bytes is a multiple of 4.",
};

}  // namespace rt::mistakes
