# make             builds ./raytracer
# make check       tests it, and says what to work on next. STEP=shadows tests one step and those that it needs
# make pictures    draws everything in scenes/ into build/pictures/
# make submission  packs your code as submission.tar.gz, to hand in
# make clean       removes all that was built

CXXFLAGS ?= -O2 -g
# A function that is not written yet does not use its parameters.
WARNINGS := -Wall -Wextra -Wno-unused-parameter

PROGRAM := raytracer$(if $(filter Windows_NT,$(OS)),.exe)
OBJECTS := $(patsubst src/%.cpp,build/%.o,$(wildcard src/*.cpp))
PICTURES := $(patsubst scenes/%@SCENE@,build/pictures/%.png,$(wildcard scenes/*@SCENE@))

.PHONY: check pictures submission clean
.DELETE_ON_ERROR:

$(PROGRAM): $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

build/%.o: src/%.cpp $(wildcard src/*.h support/*.h) Makefile
	@mkdir -p build
	$(CXX) -std=c++17 $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -c $< -o $@

check: $(PROGRAM)
	@sh tools/check ./$(PROGRAM) $(if $(STEP),--step $(STEP))

pictures: $(PICTURES)

build/pictures/%.png: scenes/%@SCENE@ $(PROGRAM)
	@mkdir -p build/pictures
	./$(PROGRAM) $< $@

submission:
	tar -czf submission.tar.gz Makefile src support

clean:
	rm -rf build $(PROGRAM) submission.tar.gz
