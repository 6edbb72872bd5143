// The version of tdgen, tdllc and the library.
#ifndef TDBACKEND_VERSION_H
#define TDBACKEND_VERSION_H

#define TDB_VERSION "0.1.0"

#endif
