#include "shared/maps/png/picture_files.hpp"

#include <cerrno>
#include <fstream>

#include "shared/base/text/unicode.hpp"
#include "shared/maps/png/grey_picture.hpp"
#include "shared/maps/png/painted_picture.hpp"

namespace almanac::maps {
namespace {

namespace fs = std::filesystem;

Result<sky::Raster> read_picture_file(const fs::path& path, const config::PictureRequest& request) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (status.type() == fs::file_type::not_found)
    return refuse(Reason::kBadArgument,
                  "does not exist; put the picture there or correct its path, which is relative "
                  "to the world file{}. `almanacctl map export` gets back one that a running "
                  "server has stored",
                  request.file.find('\\') == std::string::npos ? "" : " and has / between folders");
  // Opening a pipe would block.
  if (fs::exists(status) && !fs::is_regular_file(status))
    return refuse(Reason::kBadArgument, "is {}; name a PNG file",
                  fs::is_directory(status) ? "a folder" : "not an ordinary file");
  std::ifstream file(path, std::ios::binary);
  if (!file)
    return refuse(Reason::kBadArgument, "cannot be read: {}; check its path and its permissions",
                  std::generic_category().message(errno));
  return request.layer == sky::Layer::kZones ? read_painted_picture(file, request.colours)
                                             : read_grey_picture(file);
}

}  // namespace

config::PictureSource pictures_beside(const fs::path& world_file) {
  return [folder = world_file.parent_path()](const config::PictureRequest& request) {
    const fs::path path = folder / request.file;
    return read_picture_file(path, request)
        .map(&sky::Picture::of)
        .map_error([&](const Refusal& why) {
          return Refusal{Reason::kBadWorldFile,
                         fmt::format("{} {}", text::printable(path.string()), why.message)};
        });
  };
}

}  // namespace almanac::maps
