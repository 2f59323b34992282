// All that generated operations use.
#pragma once

#include <clframe/clframe.h>

#include "base/notifications.hpp"
#include "call/call.hpp"
#include "call/properties.hpp"
#include "call/query.hpp"
#include "driver/handles.hpp"
#include "kernel/kernel.hpp"
#include "memory/formulas.hpp"
#include "memory/mem_object.hpp"
#include "memory/svm.hpp"
