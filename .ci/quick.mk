# An incremental build of the extension in place, for .ci/quick. Releases are built by setup.py.
SUFFIX := $(shell python3 -c 'import sysconfig; print(sysconfig.get_config_var("EXT_SUFFIX"))')
INCLUDE := $(shell python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
BUILD := build/quick$(basename $(SUFFIX))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(shell find src -name '*.c'))
CFLAGS ?= -O3 -g -DNDEBUG

gamenote/_core$(SUFFIX): $(OBJECTS)
	$(CC) -shared -pthread $(CFLAGS) $^ -o $@

$(BUILD)/%.o: %.c
	mkdir -p $(@D)
	$(CC) -std=c11 -fPIC -fvisibility=hidden $(CFLAGS) $(WARNINGS) -Isrc -isystem $(INCLUDE) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
