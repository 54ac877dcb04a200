# The library and src/web/*.cpp, compiled by Emscripten to $(WASM)/raytracer.wasm and its loader, raytracer.js.

WASM := $(BUILD)/wasm
WASM_LIBRARIES := $(WASM)/libraries
WASM_FETCHED := $(WASM_LIBRARIES)/fetched

WASM_COMMON_FLAGS := -O1 -msimd128 -sSUPPORT_LONGJMP=wasm -DNDEBUG $(addprefix -isystem $(WASM_LIBRARIES)/, \
                       include zlib libpng1.6 libjpeg-turbo giflib tinyexr pugixml/src fmtlib/include)
# Emscripten's SSE2 headers map onto WebAssembly's vector instructions, which lets xsimd serve here too.
WASM_CXX := em++ $(WASM_COMMON_FLAGS) $(filter-out -pthread -Werror,$(REQUIRED_FLAGS)) -msse2 -fwasm-exceptions \
            -DPUGIXML_NO_XPATH
WASM_LINK_FLAGS := -O1 -g0 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm --no-entry -sMODULARIZE -sEXPORT_ES6 \
                   -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0 \
                   -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB \
                   -sFORCE_FILESYSTEM -lworkerfs.js -sEXPORTED_RUNTIME_METHODS=FS,ccall

# src/web has its own platform and EXR codec. There is no window, no other process, and one kernel.
NOT_FOR_WASM := %_posix.cpp %_windows.cpp framework/platform/window.cpp framework/io/file_watcher.cpp \
                framework/image/exr_file.cpp src/teach/reduce/% src/teach/flatten/% src/teach/rubric/% \
                src/teach/facts/scene_facts.cpp
WASM_OWN_SOURCES := $(filter-out $(NOT_FOR_WASM),$(LIBRARY_SOURCES)) $(call sources_in,src/web)
WASM_KERNEL := $(WASM)/src/render/kernel/baseline.o
WASM_OWN_OBJECTS := $(WASM_KERNEL) $(patsubst %,$(WASM)/%joined.o,$(sort $(dir $(WASM_OWN_SOURCES))))

WASM_C_SOURCES := \
    $(addprefix zlib/,adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil) \
    $(addprefix libpng1.6/png,error get mem read rio rtran rutil set trans wio write wtran wutil) libpng1.6/png \
    $(addprefix libjpeg-turbo/jd,apimin apistd arith atadst atasrc coefct color dctmgr huff input mainct marker \
                                 master merge phuff postct sample) \
    $(addprefix libjpeg-turbo/jc,apimin apistd coefct color dctmgr huff init mainct marker master omapi param \
                                 phuff prepct sample) \
    $(addprefix libjpeg-turbo/j,aricom error fdctflt fdctfst fdctint idctflt idctfst idctint idctred memmgr memnobs \
                                quant1 quant2 simd_none utils) \
    $(addprefix giflib/,egif_lib gif_err gif_hash gifalloc openbsd-reallocarray)
WASM_CXX_SOURCES := pugixml/src/pugixml.cpp fmtlib/src/format.cc tinyexr/tinyexr.cc
WASM_LIBRARY_OBJECTS := $(WASM_LIBRARIES)/codecs.a $(WASM_CXX_SOURCES:%=$(WASM_LIBRARIES)/%.o)

$(WASM_FETCHED): src/web/fetch_libraries.sh | $(LIBRARY_FLAGS)
	@sh $< $(@D) $(PRIVATE_LIBRARIES) && touch $@

# One call for all, since Emscripten takes longer to start than most of these take to compile.
$(WASM_LIBRARIES)/codecs.a: $(WASM_FETCHED)
	@echo "compiling the codecs for the web"
	@rm -rf $@ $(@D)/codecs && mkdir $(@D)/codecs
	@cd $(@D)/codecs && emcc $(subst $(WASM_LIBRARIES),..,$(WASM_COMMON_FLAGS)) -w -c $(WASM_C_SOURCES:%=../%.c)
	@emar rcs $@ $(@D)/codecs/*.o

$(WASM_CXX_SOURCES:%=$(WASM_LIBRARIES)/%.o): %.o: $(WASM_FETCHED)
	@echo "compiling $(notdir $*) for the web"
	@$(WASM_CXX) -w -c $* -o $@

WASM_PRECOMPILED := $(WASM)/precompiled.h.pch
$(WASM_PRECOMPILED): src/web/precompiled.h framework/build/precompiled.h $(WASM_FETCHED)
	@$(WASM_CXX) -fpch-instantiate-templates -Xclang -fno-pch-timestamp -x c++-header $< -o $@

$(WASM_KERNEL): src/render/kernel/baseline.cpp $(WASM_FETCHED)
	@mkdir -p $(@D)
	@echo "compiling $< for the web"
	@$(WASM_CXX) -O2 -MMD -MP -c $< -o $@

# Each folder is one unit. Its list is rewritten only when it changes.
.PRECIOUS: $(WASM)/%/joined.cpp
$(WASM)/%/joined.cpp: always
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(filter $(WASM_OWN_SOURCES),$(call sources_in,$*)) > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(WASM)/%/joined.o: $(WASM)/%/joined.cpp $(WASM_PRECOMPILED)
	@echo "compiling $*/*.cpp for the web"
	@$(WASM_CXX) -Wno-shadow -Xclang -include-pch -Xclang $(WASM_PRECOMPILED) -MMD -MP -c $< -o $@

$(WASM)/raytracer.js: $(WASM_OWN_OBJECTS) $(WASM_LIBRARY_OBJECTS) src/web/wasm.mk
	@echo "linking $(@:.js=.wasm)"
	@em++ $(WASM_LINK_FLAGS) $(filter %.o,$^) $(filter %.a,$^) -o $@

-include $(wildcard $(WASM_OWN_OBJECTS:.o=.d))
