/* Reads profiles, takes the addresses out, and hands them to a destination. */
#ifndef SKILLMILL_EMIT_H
#define SKILLMILL_EMIT_H

#include "common/record/records.h"
#include "emit/destination.h"

ExitCode emit_profiles(const Destination *destination, const EmitSettings *settings, const Arguments *inputs);

#endif
