#include "emit/java/methods.hpp"

#include <algorithm>
#include <map>

#include "emit/java/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

template <class Kind>
const Kind* as(const Type& type) {
  return std::get_if<Kind>(&type.kind);
}

/// Describes overloads in which one parameter has another type, such as float[] for host memory.
struct Variant {
  std::size_t position;
  std::string type;
  std::string convert;  ///< A pattern for `fill`.
  /// The most parameters that its overloads have, without the wait list.
  std::size_t longest;
  /// The parameter's name, if that changes too.
  std::string name;
};

/// "devices" gives "device", and "memories" gives "memory".
std::string singular(std::string_view plural) {
  if (plural.ends_with("ies")) return std::string(plural.substr(0, plural.size() - 3)) + "y";
  return std::string(plural.substr(0, plural.size() - (plural.ends_with('s') ? 1 : 0)));
}

/// The class of a primitive type's values, or nothing for any other type.
std::string boxed(const std::string& type) {
  static const std::map<std::string, std::string> kBoxes{
      {"boolean", "Boolean"}, {"int", "Integer"}, {"long", "Long"}};
  const auto box = kBoxes.find(type);
  return box == kBoxes.end() ? "" : box->second;
}

/// Whether a type has the method's own type parameter.
bool is_open(std::string_view type) { return type.ends_with("<R>"); }

class MethodWriter {
 public:
  /// The wide overloads take an interface where other objects may stand for those of a class. They
  /// have the body, and the narrow ones keep the signatures that released programs link to.
  MethodWriter(Source& out, const Method& method, const Forms& forms, bool is_wide)
      : out_(out), method_(method), all_forms_(forms), is_wide_(is_wide) {
    for (const Parameter& parameter : method.parameters) {
      const std::optional<Form> wide = forms.widened(parameter.type);
      if (wide && !first_wide_) first_wide_ = forms_.size();
      forms_.push_back(is_wide && wide ? *wide : forms.of(parameter.type));
      names_.push_back(parameter_name(parameter.name));
      if (!parameter.optional) ++required_;
    }
    has_wait_list_ = !names_.empty() && method.parameters.back().is_wait_list;
    count_ = names_.size() - (has_wait_list_ ? 1 : 0);
    host_ = find<type::HostMemory>(0);
    extent_ = find<type::Extent>(host_);
    const auto* object = method.result ? as<type::Object>(*method.result) : nullptr;
    returns_event_ = object != nullptr && object->class_name == "Event";
  }

  void write() {
    if (is_wide_ && !first_wide_) return;
    if (is_remembered()) {
      const std::string type = all_forms_.of(*method_.result).type;
      out_.doc({"What {@link #" + name() + "} gave, which never changes; null until then."});
      out_.line("private {} ${};", boxed(type), name());
    }
    for (std::size_t count = required_; count < count_; ++count) overload(count, nullptr);
    header(count_, nullptr);
    if (first_wide_ && !is_wide_) {
      call_wide_overload();
    } else {
      body();
    }
    out_.close("}");
    for (const Variant& variant : variants()) {
      for (std::size_t count = required_; count <= variant.longest; ++count) {
        overload(count, &variant);
      }
    }
  }

 private:
  /// The position of the first such parameter from `start` on, or `count_`.
  template <class Kind>
  [[nodiscard]] std::size_t find(std::size_t start) const {
    while (start < count_ && as<Kind>(method_.parameters[start].type) == nullptr) ++start;
    return start;
  }

  [[nodiscard]] bool is_static() const {
    return method_.kind == MethodKind::Static || method_.kind == MethodKind::Constructor;
  }

  [[nodiscard]] std::string name() const {
    return method_.kind == MethodKind::Constructor ? "create" : member_name(method_.name);
  }

  /// Whether the object keeps the result. It is boxed, so that threads can share it without a lock.
  [[nodiscard]] bool is_remembered() const {
    return method_.is_constant && method_.result && names_.empty() && !is_static() &&
           !boxed(all_forms_.of(*method_.result).type).empty();
  }

  [[nodiscard]] const type::HostMemory& host() const {
    return *as<type::HostMemory>(method_.parameters[host_].type);
  }

  /// Whether the new object lives in the host memory. A Java array can't be used then, since the
  /// collector may move it.
  [[nodiscard]] bool keeps_host() const { return host().held && !returns_event_; }

  /// Whether the method is a command with host memory, which earlier reads may still be filling.
  [[nodiscard]] bool orders_host() const {
    return host_ < count_ && has_wait_list_ && !is_static() && out_.name() == "CommandQueue";
  }

  [[nodiscard]] std::vector<Variant> variants() const {
    std::vector<Variant> result;
    if (host_ < count_ && !method_.deprecated) {
      // Arrays and views get only the common overloads, and anything else needs a MemorySegment.
      // Linear transfers take no size there, since a slice can express it.
      const std::size_t longest = extent_ < count_ ? extent_ : required_;
      const char* arrays = "byte char short int long float double";
      result.push_back({host_, "HostView", "{value}.segment()", longest});
      result.push_back({host_, "java.nio.Buffer", "Checks.segment({value})", longest});
      for (const std::string& element : split(keeps_host() ? "" : arrays, " ")) {
        result.push_back({host_, element + "[]", "MemorySegment.ofArray({value})", longest});
      }
    }
    const std::size_t position = find<type::List>(0);
    if (position < required_ && find<type::List>(position + 1) >= required_) {
      const Type& element = *as<type::List>(method_.parameters[position].type)->element;
      if (as<type::Object>(element) != nullptr) {
        const std::optional<Form> wide = is_wide_ ? all_forms_.widened(element) : std::nullopt;
        const std::string type = (wide ? *wide : all_forms_.of(element)).type;
        const std::string one = parameter_name(singular(method_.parameters[position].name));
        const bool renames = names_.size() > 1 && std::ranges::find(names_, one) == names_.end();
        result.push_back({position, names_.size() == 1 ? type + "..." : type, "List.of({value})",
                          count_, renames ? one : ""});
      }
    }
    // The bytes that a command takes are a fill pattern or a colour, so they may also be given as
    // the value of a kernel's type.
    if (const std::size_t bytes = find<type::Bytes>(0); bytes < required_ && has_wait_list_) {
      result.push_back({bytes, "KernelValue", "{value}.toByteArray()", count_});
    }
    return result;
  }

  [[nodiscard]] const std::string& name_of(std::size_t i, const Variant* variant) const {
    const bool renamed = variant != nullptr && variant->position == i && !variant->name.empty();
    return renamed ? variant->name : names_[i];
  }

  /// Returns the `@param` tag of a parameter, or nothing if the model has no text for it.
  [[nodiscard]] std::string parameter_tag(std::size_t i, const Variant* variant) const {
    const std::string& summary = method_.parameters[i].summary;
    const std::string& name = name_of(i, variant);
    if (summary.empty()) return "";
    return fmt::format("@param {} {}{}", name, html(summary),
                       name == names_[i] ? "" : " This overload takes exactly one.");
  }

  void javadoc(std::size_t count, const Variant* variant) {
    const std::string source = count == count_ && variant == nullptr ? method_.c_name : "";
    std::vector<std::string> paragraphs{
        html(method_.summary.empty() ? method_.c_name : method_.summary),
        method_.safety.empty() ? "" : "Unchecked: " + html(method_.safety),
        method_.url.empty() ? code(source) : ""};
    for (std::size_t i = 0; i < count; ++i) paragraphs.push_back(parameter_tag(i, variant));
    if (has_wait_list_) paragraphs.push_back(parameter_tag(count_, nullptr));
    if (method_.awaits_events) {
      paragraphs.emplace_back(
          "@throws java.util.concurrent.CancellationException if this thread is interrupted before "
          "the wait is over. The thread stays interrupted, and the commands keep running.");
    }
    if (!source.empty()) paragraphs.push_back(see(method_.url, source));
    if (method_.deprecated) paragraphs.emplace_back("@deprecated OpenCL deprecates it.");
    out_.doc(paragraphs);
  }

  void header(std::size_t count, const Variant* variant) {
    javadoc(count, variant);
    if (method_.deprecated) out_.line("@Deprecated");
    std::vector<std::string> parameters;
    for (std::size_t i = 0; i < count; ++i) {
      const bool varies = variant != nullptr && variant->position == i;
      std::string type = varies ? variant->type : forms_[i].type;
      if (type == "long[]" && names_.size() == 1 && required_ == 1) type = "long...";
      parameters.push_back(type + " " + name_of(i, variant));
    }
    if (has_wait_list_) parameters.push_back("Event... " + names_.back());
    out_.list(
        fmt::format("public {}{} {}(", is_static() ? "static " : "", result_type(count), name()),
        parameters, ") {");
    out_.indent();
  }

  /// `R` holds elements of another type than the receiver's. An overload declares it if one of its
  /// parameters tells what it is, and otherwise has a wildcard in its place.
  [[nodiscard]] std::string result_type(std::size_t count) const {
    const std::string type = method_.result ? all_forms_.of(*method_.result).type : "void";
    for (std::size_t i = 0; i < count; ++i) {
      if (is_open(forms_[i].type)) return "<R> " + type;
    }
    return is_open(type) ? type.substr(0, type.find('<')) + "<?>" : type;
  }

  /// The expression for the result, which the runtime has written to the local `result`.
  [[nodiscard]] std::string read(const Form& result) const {
    if (!is_open(result.type)) return fill(result.read, {.at = "result.address()"});
    std::string typed;
    std::string operands;
    for (std::size_t i = 0; i < count_; ++i) {
      if (is_open(forms_[i].type)) typed += ", " + names_[i];
      if (!forms_[i].holder.empty()) operands += ", " + names_[i];
    }
    return "ArrayResults.array(call, result" + typed + operands + ")";
  }

  void call_wide_overload() {
    std::vector<std::string> arguments = names_;
    for (std::size_t i = 0; i < count_; ++i) {
      if (const std::optional<Form> wide = all_forms_.widened(method_.parameters[i].type))
        arguments[i] = fmt::format("({}) {}", wide->type, names_[i]);
    }
    out_.list((method_.result ? "return " : "") + name() + "(", arguments, ");");
  }

  void overload(std::size_t count, const Variant* variant) {
    // Without a wide parameter it would repeat the narrow overload.
    if (is_wide_ && first_wide_ >= count) return;
    header(count, variant);
    std::vector<std::string> arguments = names_;
    for (std::size_t i = count; i < count_; ++i) arguments[i] = forms_[i].absent;
    if (variant != nullptr) {
      arguments[variant->position] = fill(variant->convert, {name_of(variant->position, variant)});
    }
    out_.list((method_.result ? "return " : "") + name() + "(", arguments, ");");
    out_.close("}");
  }

  /// Sends a large array on the Java heap through the runtime's transfer in steps, which needs no
  /// native copy of the whole array.
  void divert_heap_memory() {
    static const std::map<Steps, std::string> kStepped{
        {Steps::Read, "Transfers.read("},
        {Steps::Write, "Transfers.write("},
        {Steps::NewBuffer, "return Transfers.fill("},
    };
    const auto stepped = kStepped.find(method_.steps);
    if (stepped == kStepped.end()) return;
    std::vector<std::string> arguments = names_;
    arguments.insert(arguments.begin(), "this");
    out_.open("if (Transfers.needsSteps({})) {{", names_[host_]);
    out_.list(stepped->second, arguments, ");");
    if (!method_.result) out_.line("return;");
    out_.close("}");
  }

  /// A wait must answer an interrupt, so it is hand-written. Returns whether the method is one.
  bool delegate_wait() {
    if (!method_.awaits_events) return false;
    out_.line("Waits.await({});", is_static() ? names_[0] : "List.of(this)");
    return true;
  }

  /// Has a copy of the host memory hold only the rows that move, and then leaves out their places.
  void pack_rows(const std::string& loan, const HostRows& rows) {
    std::vector<std::string> arguments{"call"};
    for (const std::string& each : rows.arguments) arguments.push_back(parameter_name(each));
    out_.open("if ({}.isCopiedFor{}()) {{", loan, host().held ? "Command" : "Call");
    out_.list(fmt::format("if ({}.pack(HostRows.of{}(", loan,
                          rows.of == HostRows::Of::Image ? "Image" : "Rectangle"),
              arguments, "))) {");
    out_.indent();
    for (std::size_t i = 0; i < count_; ++i) {
      if (std::ranges::find(rows.placement, method_.parameters[i].name) != rows.placement.end())
        out_.line("{} = {};", names_[i], forms_[i].absent);
    }
    out_.close("}");
    out_.close("}");
  }

  void pass_host(std::vector<std::string>& arguments) {
    const std::string local = "$" + names_[host_];
    std::string_view term = "lendForCall";
    if (host().held) term = keeps_host() ? "lendForObject" : "lendForCommand";
    out_.list("Loan " + local + " = call.host(",
              {names_[host_], host().writable ? "true" : "false",
               extent_ < count_ ? pass(extent_) : "Loan.SCATTERED"},
              ");");
    if (orders_host()) out_.line("{}.queueBehind(this, {});", local, names_.back());
    if (method_.host_rows && !method_.allocates) pack_rows(local, *method_.host_rows);
    out_.line("{}.{}();", local, term);
    arguments.insert(arguments.end(), {local + ".data()", local + ".size()"});
    if (host().held) arguments.push_back(local + ".token()");
  }

  [[nodiscard]] std::string pass(std::size_t i) const {
    const bool is_gated = i == count_ && orders_host();
    const std::string value = is_gated ? "$" + names_[host_] + ".waitList()" : names_[i];
    return fill(forms_[i].pass, {value, string_literal(names_[i])});
  }

  /// Writes the locals that the arguments need.
  std::vector<std::string> arguments() {
    std::vector<std::string> arguments{"call.frame()"};
    if (!is_static()) arguments.emplace_back("call.id(this)");
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::string local = "$" + names_[i];
      if (i == host_ && i < count_) {
        pass_host(arguments);
      } else if (!forms_[i].holder.empty()) {
        out_.line("{} {} = {};", forms_[i].holder, local, pass(i));
        for (const std::string& part : forms_[i].parts) arguments.push_back(local + '.' + part);
      } else if (forms_[i].unit == 0) {
        arguments.push_back(pass(i));
      } else {
        out_.list("MemorySegment " + local + " = ", {pass(i)}, ";");
        arguments.push_back(local);
        arguments.push_back(local + ".byteSize()" +
                            (forms_[i].unit == 1 ? "" : fmt::format(" / {}", forms_[i].unit)));
      }
    }
    return arguments;
  }

  /// Returns the name of the method of Call that checks the status.
  [[nodiscard]] std::string check() const {
    const bool tells_nothing = method_.kind == MethodKind::Property && out_.name() != "Event";
    return returns_event_ || tells_nothing ? "check" : "checkAndSettle";
  }

  void body() {
    for (std::size_t i = 0; i < required_; ++i) {
      const auto* object = as<type::Object>(method_.parameters[i].type);
      if (forms_[i].absent == "null" && (object == nullptr || !object->nullable)) {
        out_.line("Checks.given({}, {});", names_[i], string_literal(names_[i]));
      }
    }
    if (delegate_wait()) return;
    divert_heap_memory();
    if (is_remembered()) {
      out_.line("var known = ${};", name());
      out_.open("if (known != null && !isMarkedClosed()) {");
      out_.line("return known;");
      out_.close("}");
    }
    if (method_.allocates) {
      out_.open(method_.result ? "return Call.allocating(call -> {" : "Call.allocating(call -> {");
    } else {
      out_.open("try (Call call = Call.open()) {");
    }
    std::vector<std::string> values = arguments();
    const Form result = method_.result ? all_forms_.of(*method_.result) : Form{};
    if (method_.result) {
      out_.line("MemorySegment result = call.allocate({});", result.size);
      values.emplace_back("result");
    }
    out_.list(fmt::format("call.{}(Abi.{}(", check(), c_name(method_.flat_function)), values,
              "));");
    if (method_.result) {
      const std::string value = read(result);
      const bool lends = host_ < count_ && host().held && returns_event_;
      const std::string start = is_remembered() ? "return $" + name() + " = " : "return ";
      out_.list(start, {lends ? "call.lentUntil(" + value + ")" : value}, ";");
    } else if (method_.allocates) {
      out_.line("return null;");
    }
    out_.close(method_.allocates ? "});" : "}");
  }

  Source& out_;
  const Method& method_;
  const Forms& all_forms_;
  bool is_wide_;
  /// The position of the first parameter that has a wide form.
  std::optional<std::size_t> first_wide_;
  std::vector<Form> forms_;
  std::vector<std::string> names_;
  bool has_wait_list_ = false;
  bool returns_event_ = false;
  std::size_t required_ = 0;
  /// The number of parameters, without the wait list.
  std::size_t count_ = 0;
  /// The positions of the host memory and of the extent after it; `count_` for none.
  std::size_t host_ = 0;
  std::size_t extent_ = 0;
};

}  // namespace

void emit_method(Source& out, const Method& method, const Forms& forms) {
  for (const bool is_wide : {false, true}) MethodWriter(out, method, forms, is_wide).write();
}

}  // namespace clframe::gen::java
