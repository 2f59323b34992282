// C types, constants and signatures in Rust. The raw and the flat layer share them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "emit/writer.hpp"
#include "model/c_api.hpp"

namespace clframe::gen::rust {

std::string primitive_name(Primitive primitive);

class CDeclarations {
 public:
  explicit CDeclarations(const CApi& api);

  /// Typedefs, handles, vectors and records. The compiler checks each layout against C's.
  void write_types(Writer& out) const;
  void write_constants(Writer& out) const;

  [[nodiscard]] std::string spell(const CType& type) const;
  /// Returns each parameter as "name: type".
  [[nodiscard]] std::vector<std::string> parameters(const Signature& signature) const;
  /// " -> type", or nothing for void.
  [[nodiscard]] std::string arrow(const Signature& signature) const;
  /// `unsafe extern "system" fn(...) -> type`.
  [[nodiscard]] std::string function_pointer(const Signature& signature) const;

 private:
  /// A field of the Rust type: one of C's, or an anonymous union of several.
  struct Member {
    std::string name;
    std::vector<const CField*> fields;
    std::uint64_t offset = 0;
    std::uint64_t end = 0;
    std::uint64_t alignment = 1;
  };

  [[nodiscard]] std::uint64_t alignment_of(const CType& type) const;
  [[nodiscard]] std::vector<Member> members_of(const CRecord& record) const;
  void write_field(Writer& out, const CField& field) const;
  void write_union(Writer& out, const std::string& name, const Member& member,
                   std::string_view representation) const;
  void write_struct(Writer& out, const CRecord& record, const std::vector<Member>& members,
                    std::string_view representation) const;
  void write_record(Writer& out, const CRecord& record) const;
  void write_vector(Writer& out, const CVector& vector) const;

  const CApi* api_;
  std::set<std::string> typedefs_;
  /// The alignment of each record and vector, and of each typedef of one.
  std::map<std::string, std::uint64_t> alignments_;
};

}  // namespace clframe::gen::rust
