#ifndef REAL_H
#define REAL_H
#ifndef REAL
#define REAL float
#endif
typedef REAL real;
typedef real scalar;
#endif
