// The version of tdgen, tdllc and the library. mk/install.mk reads it too.
#ifndef SUPPORT_VERSION_H
#define SUPPORT_VERSION_H

#define TDGEN_VERSION "0.1.0"

#endif
