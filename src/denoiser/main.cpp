// raytracer-denoiser FILE WIDTH HEIGHT THREADS
//
// Runs Intel's Open Image Denoise for `raytracer --denoise`. FILE holds three images of RGB floats: colours, albedos
// and normals. The clean colours replace the first.
//
// It is a program of its own so that `raytracer` starts without the library, and because conda-forge's build of that
// needs a newer C++ runtime than the one that `raytracer` has loaded.
#include <OpenImageDenoise/oidn.hpp>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void denoise(std::vector<float>& images, std::size_t width, std::size_t height, int threads) {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    const auto check = [&] {
        if (const char* message = nullptr; device.getError(message) != oidn::Error::None)
            throw std::runtime_error(message ? message : "the library gave no reason");
    };
    check();
    device.set("numThreads", threads);
    device.set("setAffinity", false);
    device.commit();
    check();

    float* const colors = images.data();
    oidn::FilterRef filter = device.newFilter("RT");
    filter.setImage("color", colors, oidn::Format::Float3, width, height);
    filter.setImage("albedo", colors + images.size() / 3, oidn::Format::Float3, width, height);
    filter.setImage("normal", colors + images.size() / 3 * 2, oidn::Format::Float3, width, height);
    filter.setImage("output", colors, oidn::Format::Float3, width, height);
    filter.set("hdr", true);
    filter.commit();
    filter.execute();
    check();
}

void denoise_file(const std::string& path, std::size_t width, std::size_t height, int threads) {
    std::vector<float> images(9 * width * height);
    char* const bytes = reinterpret_cast<char*>(images.data());
    const auto image_size = static_cast<std::streamsize>(3 * width * height * sizeof(float));
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    if (!file.read(bytes, 3 * image_size)) throw std::runtime_error("cannot read three images from " + path);
    denoise(images, width, height, threads);
    if (!file.seekp(0).write(bytes, image_size).flush()) throw std::runtime_error("cannot write " + path);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 5) throw std::runtime_error("this is run by `raytracer --denoise`, with FILE WIDTH HEIGHT THREADS");
        denoise_file(argv[1], std::stoul(argv[2]), std::stoul(argv[3]), std::stoi(argv[4]));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what();
        return 1;
    }
}
