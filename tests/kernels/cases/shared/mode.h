#pragma once
#include "../shared/real.h"

typedef enum {
  MODE_BACK = -1,  // Subtracts.
  MODE_STAY,
  MODE_ON = 5
} Mode;
