# Builds the companion library into OUT from every source in this folder.
# mk/tree/companion.sh runs it from the top folder, and passes the settings.

SOURCES := $(wildcard companion/*.m companion/*.c companion/*.S)
OBJECTS := $(SOURCES:companion/%=$(OUT)/%.o)
FLAGS := -O2 -fPIC -Wall -Wextra -Werror -D_GNU_SOURCE -fblocks -fexceptions -Iinclude \
	-idirafter include/libobjc-rs/mac $(TARGET_FLAGS)
OBJC_FLAGS := -fobjc-runtime=gnustep-1.9 -fobjc-exceptions -fconstant-string-class=NSConstantString \
	-DGNUSTEP -DGNU_RUNTIME=1 -D_NATIVE_OBJC_EXCEPTIONS -Wno-unused-parameter

# Foundation's symbols stay undefined, so that one file serves every version of that library.
$(OUT)/library: $(OBJECTS) companion
	$(CC) -shared $(OBJECTS) $(RUNTIME) -o $@ \
		-Wl,-soname,libobjc-foundation.so.1,--enable-new-dtags,-rpath,'$$ORIGIN' \
		-Wl,-Bsymbolic-functions,-z,nodelete,-z,relro,-z,now,-z,noexecstack

$(OUT)/%.o: companion/% companion/Makefile
	@mkdir -p $(OUT)
	$(CLANG) $(FLAGS) $(if $(filter %.m,$<),$(OBJC_FLAGS)) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
