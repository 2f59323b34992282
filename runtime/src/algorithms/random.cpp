#include "algorithms/random.hpp"

#include <clframe/sorting.h>

#include "algorithms/generated/random.hpp"
#include "algorithms/source.hpp"

namespace clframe::algorithms {
namespace {

/// The function of random.cl that gives random bits their distribution. Throws if there is none.
const char* shaping_function(const ElementType& type, std::uint32_t distribution) {
  if (distribution != CLF_RANDOM_UNIFORM && distribution != CLF_RANDOM_NORMAL) {
    fail(CLF_INVALID_ARGUMENT, "the distribution is ", distribution,
         ", but must be CLF_RANDOM_UNIFORM or CLF_RANDOM_NORMAL");
  }
  const bool is_normal = distribution == CLF_RANDOM_NORMAL;
  if (type.number() == CLF_ARG_FLOAT || type.number() == CLF_ARG_DOUBLE)
    return is_normal ? "make_normal" : "make_uniform";
  if (is_normal) {
    fail(CLF_INVALID_ARGUMENT, "the normal distribution gives float or double, not ", type.name(),
         ". Draw floats, and convert them");
  }
  if (type.is_struct() || type.number() == CLF_ARG_HALF || type.code() == CLF_ELEMENT_BOOL) {
    fail(CLF_INVALID_ARGUMENT, "random numbers are integers, float or double, not ", type.name(),
         ". Draw one of those, and convert them");
  }
  return "keep_bits";
}

}  // namespace

Array random_array(Job& job, ArrayLayout layout, const RandomDraw& draw, clf_id out) {
  constexpr std::uint64_t kBlockSize = 16;
  const char* shape = shaping_function(layout.type, draw.distribution);
  const Array result = job.output(out, std::move(layout));
  const std::uint64_t size = result.layout().bytes();
  if (size == 0) return result;
  const std::uint64_t lanes = job.device().is_cpu ? 8 : 1;
  const Grid grid = striding_grid(job.device(), divide_up(size, kBlockSize * lanes));
  Source source(job);
  source.define("WIDTH", result.type().number() == CLF_ARG_DOUBLE ? 64 : 32);
  source.define("SHAPE", shape);
  source.define("LANES", lanes);
  source.define("GROUP", grid.group_size);
  job.launch(source.build({kRandomSource}), "fill_random", grid,
             {result, size, draw.seed, draw.stream, draw.counter});
  return result;
}

}  // namespace clframe::algorithms
