/* The system's header has a member named __unused, which is a macro on a Mac and so here. */

#pragma GCC system_header

#pragma push_macro("__unused")
#undef __unused
#include_next <linux/icmp.h>
#pragma pop_macro("__unused")
