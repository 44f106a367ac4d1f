/* libobjc2's developer mode, for reloading classes while a program runs. */

#ifndef OBJC_DEVELOPER_H
#define OBJC_DEVELOPER_H

#include "types.h"

enum objc_developer_mode_np { objc_developer_mode_user, objc_developer_mode_developer };

#include "api/developer.h"

#endif
