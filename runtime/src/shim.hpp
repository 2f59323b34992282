// All that generated operations use.
#pragma once

#include <clframe/clframe.h>

#include "core/call.hpp"
#include "driver/handles.hpp"
#include "driver/properties.hpp"
#include "driver/query.hpp"
#include "events/notifications.hpp"
#include "formulas.hpp"
#include "kernel/kernel.hpp"
#include "memory/mem_object.hpp"
#include "memory/svm.hpp"
