// All that the generated operations use.
#pragma once

#include <clframe/clframe.h>

#include "base/notifications.hpp"
#include "call/call.hpp"
#include "call/effects.hpp"
#include "call/native_access.hpp"
#include "call/properties.hpp"
#include "call/query.hpp"
#include "call/stand_ins.hpp"
#include "command/command.hpp"
#include "kernel/kernel.hpp"
#include "memory/formulas.hpp"
#include "memory/svm.hpp"
