#include "emit/java/java.hpp"

#include "emit/java/layers.hpp"

namespace clframe::gen {

OutputFiles emit_java(const Api& api) {
  OutputFiles files;
  java::emit_raw(api.raw, files);
  java::emit_flat(api, files);
  java::emit_value_types(api.surface, files);
  java::emit_classes(api.surface, files);
  return files;
}

}  // namespace clframe::gen
