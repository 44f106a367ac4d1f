GNUSTEP_MAKEFILES := $(shell gnustep-config --variable=GNUSTEP_MAKEFILES)
include $(GNUSTEP_MAKEFILES)/common.make

TOOL_NAME = shout
shout_OBJC_FILES = shout.m
ADDITIONAL_INCLUDE_DIRS += $(shell pkg-config --cflags libobjc)
ADDITIONAL_LIB_DIRS += $(shell pkg-config --libs libobjc)

include $(GNUSTEP_MAKEFILES)/tool.make
