// Links an object file into the image that protocol.h describes.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

#include "compiler/vectorizer/protocol.h"

namespace syclemu::compiler {

// `header` has its form, stack_bytes and reason. `entry` names a symbol.
llvm::Expected<std::string> LinkImage(protocol::ImageHeader header, llvm::StringRef object,
                                      llvm::StringRef entry);

// For an image of Form::kItem.
std::string ImageWithoutCode(const protocol::ImageHeader& header);

}  // namespace syclemu::compiler
