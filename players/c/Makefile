# make          builds cue-sample and the example game
# make strict   compiles the player as C and as C++, with gcc and clang, with warnings as errors
# make lint     does that, and runs cppcheck
# make fuzz     fuzzes the loader for FUZZ_SECONDS, from the .cueb files in CORPUS
BUILD ?= build
CFLAGS ?= -O2
STANDARD ?= -std=c99
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -pedantic
COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(CFLAGS) -I. $(filter %.c,$^) $(LDFLAGS) -o $@
FUZZ_SECONDS ?= 60
CORPUS ?= $(BUILD)/corpus

PLAYER = cueline.c cueline.h
TOOLS = tools/io.c tools/io.h

all: $(BUILD)/cue-sample $(BUILD)/game

$(BUILD)/cue-sample: tools/sample.c $(TOOLS) $(PLAYER) | $(BUILD)
	$(COMPILE)

$(BUILD)/game: example/game.c $(PLAYER) | $(BUILD)
	$(COMPILE)

$(BUILD)/drive: test/drive.c test/rollback.c test/fuzz.c test/results.c test/test.h $(TOOLS) $(PLAYER) | $(BUILD)
	$(COMPILE)

$(BUILD)/bench: test/bench.c test/results.c test/test.h $(TOOLS) $(PLAYER) | $(BUILD)
	$(COMPILE)

$(BUILD)/fuzz: test/fuzz.c test/results.c test/test.h $(TOOLS) $(PLAYER) | $(BUILD)
	clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I. $(filter %.c,$^) -o $@

$(BUILD) $(CORPUS):
	mkdir -p $@

strict:
	for compiler in 'gcc -std=c99' 'g++ -x c++' 'clang -std=c99' 'clang++ -x c++'; do \
		$$compiler $(WARNINGS) -Werror -O1 -c cueline.c -o /dev/null || exit; \
	done
	gcc -std=c99 $(WARNINGS) -Werror -I. -fsyntax-only tools/*.c example/*.c test/*.c

lint: strict
	cppcheck --quiet --error-exitcode=1 --std=c99 --enable=warning,style,performance,portability --inline-suppr -I. cueline.c tools example test

fuzz: $(BUILD)/fuzz | $(CORPUS)
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=5 -artifact_prefix=$(BUILD)/ $(CORPUS)

clean:
	rm -rf $(BUILD)

.PHONY: all strict lint fuzz clean
