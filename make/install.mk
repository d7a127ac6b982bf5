# Installing, and the source tarball.

.PHONY: install uninstall dist

PREFIX ?= /usr/local
TARGET = $(DESTDIR)$(PREFIX)
PROGRAMS := clover_leaf clover-scale clover-compare clover-accept
TOOLS := $(wildcard tools/*.py)
PACKAGE := $(wildcard python/clover_leaf/py.typed python/clover_leaf/*.py python/clover_leaf/*/*.py)
PACKAGE_FOLDERS := $(sort $(dir $(PACKAGE)))
EXAMPLES := $(wildcard examples/*.*)
LIBRARY_FILES := include/clover.h include/clover.f90 lib/$(SONAME) lib/libclover.so lib/pkgconfig/clover.pc \
  lib/cmake/clover/clover-config.cmake lib/cmake/clover/clover-config-version.cmake \
  share/clover_leaf/python/clover_leaf/$(SONAME)
DECKS := $(wildcard decks/*.in InputDecks/*.in)
ANSWERS := $(wildcard InputDecks/answers/*.json)
DECK_LINKS = $(shell find $(DECKS) -type l)
MANUAL := $(wildcard docs/*.md docs/*.svg docs/*.png)

# install would turn each link into a second copy of its deck.
define install_decks
install -d "$(TARGET)/share/clover_leaf/$1"
install -m 644 $(filter $1/%,$(filter-out $(DECK_LINKS),$(DECKS))) "$(TARGET)/share/clover_leaf/$1"
$(if $(filter $1/%,$(DECK_LINKS)),cp -Pf $(filter $1/%,$(DECK_LINKS)) "$(TARGET)/share/clover_leaf/$1")
endef

install: $(BUILD)/clover_leaf $(BUILD)/$(SONAME)
	$(if $(call on,EMULATE),$(error the emulated build is for tests, and is not installed))
	install -d "$(TARGET)/bin" "$(TARGET)/share/man/man1" "$(TARGET)/share/clover_leaf/tools" \
	  "$(TARGET)/share/clover_leaf/examples" "$(TARGET)/share/doc/clover_leaf" "$(TARGET)/include" \
	  "$(TARGET)/lib/pkgconfig" "$(TARGET)/lib/cmake/clover"
	install -m 644 include/clover.h include/clover.f90 "$(TARGET)/include"
	install -m 755 $(BUILD)/$(SONAME) "$(TARGET)/lib"
	ln -sf $(SONAME) "$(TARGET)/lib/libclover.so"
	printf '%s\n' $(PKG_CONFIG_LINES) > "$(TARGET)/lib/pkgconfig/clover.pc"
	install -m 644 make/clover-config.cmake "$(TARGET)/lib/cmake/clover"
	sed 's/@VERSION@/$(VERSION)/' make/clover-config-version.cmake.in > "$(TARGET)/lib/cmake/clover/clover-config-version.cmake"
	install -m 644 $(EXAMPLES) "$(TARGET)/share/clover_leaf/examples"
	install -m 755 $< "$(TARGET)/bin"
	install -m 755 $(TOOLS) "$(TARGET)/share/clover_leaf/tools"
	install -d $(PACKAGE_FOLDERS:%="$(TARGET)/share/clover_leaf/%")
	for file in $(PACKAGE); do install -m 644 $$file "$(TARGET)/share/clover_leaf/$$file" || exit; done
	ln -sf ../../../../lib/$(SONAME) "$(TARGET)/share/clover_leaf/python/clover_leaf"
	ln -sf ../share/clover_leaf/tools/scaling.py "$(TARGET)/bin/clover-scale"
	ln -sf ../share/clover_leaf/tools/compare_runs.py "$(TARGET)/bin/clover-compare"
	ln -sf ../share/clover_leaf/tools/accept.py "$(TARGET)/bin/clover-accept"
	install -m 644 docs/clover_leaf.1 "$(TARGET)/share/man/man1"
	$(call install_decks,InputDecks)
	$(call install_decks,decks)
	install -d "$(TARGET)/share/clover_leaf/InputDecks/answers"
	install -m 644 $(ANSWERS) "$(TARGET)/share/clover_leaf/InputDecks/answers"
	install -m 644 $(MANUAL) "$(TARGET)/share/doc/clover_leaf"
	$(SUMMARY)

# Only what was installed goes: a folder that holds anything else stays.
uninstall:
	rm -f $(PROGRAMS:%="$(TARGET)/bin/%") $(LIBRARY_FILES:%="$(TARGET)/%") \
	  "$(TARGET)/share/man/man1/clover_leaf.1" \
	  $(patsubst %,"$(TARGET)/share/clover_leaf/%",$(DECKS) $(ANSWERS) $(TOOLS) $(PACKAGE) $(EXAMPLES)) \
	  $(MANUAL:docs/%="$(TARGET)/share/doc/clover_leaf/%")
	rm -rf $(patsubst %,"$(TARGET)/share/clover_leaf/%__pycache__",tools/ $(PACKAGE_FOLDERS))
	@for folder in clover_leaf/decks clover_leaf/InputDecks/answers clover_leaf/InputDecks \
	  $(addprefix clover_leaf/,$(filter-out python/clover_leaf/,$(PACKAGE_FOLDERS)) python/clover_leaf python) \
	  clover_leaf/tools clover_leaf/examples clover_leaf doc/clover_leaf ../lib/cmake/clover; do \
	  rmdir "$(TARGET)/share/$$folder" 2> /dev/null || true; done

DISTRIBUTED := Makefile README.md CHANGELOG.md clover.in pyproject.toml requirements-dev.txt .ci .clang-format \
  .clang-tidy .gitignore InputDecks benchmarks decks docs examples include make python src tests tools
TARBALL ?= build/clover_leaf-$(VERSION).tar.gz

# The S keeps the prefix off the targets of links. The commit takes the place of its template.
dist:
	@mkdir -p $(dir $(TARBALL))
	filled=$$(mktemp -d) && echo '$(COMMIT)' > "$$filled/filled_commit.txt" && \
	tar --create --gzip --file $(TARBALL) --exclude __pycache__ --exclude $(SONAME) --exclude make/commit.txt \
	  --owner 0 --group 0 --transform 's,^filled_,make/,' --transform 's,^,clover_leaf-$(VERSION)/,S' $(DISTRIBUTED) \
	  -C "$$filled" filled_commit.txt && rm -r "$$filled"
