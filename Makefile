# Each target first installs the tools that it needs and that are missing (see .ci/setup).

PERRO := cargo run --locked --release -p perro_cli --
HOST = $(shell rustc --print host-tuple)
SANITIZED := -p perro_jobs -p perro_record -p perro_world -p perro_scripting
RUN_ELSEWHERE := x86_64-pc-windows-gnu aarch64-unknown-linux-gnu
ONLY_CHECKED := x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-apple-ios aarch64-linux-android
FUZZ := core/archive/fuzz
FUZZ_SECONDS := 30
DEMO := docs/examples/swarm
EMPTY := target/tmp/Empty
CORPUS := ../shared/corpus
FOX := $(CORPUS)/gltf/bevy/animated/Fox.glb
DIST = perro-$(lastword $(subst @, ,$(shell cargo pkgid -p perro_cli)))-$(HOST)

.PHONY: demo test test-full cross size fuzz dist test-docs test-editor test-install test-samples test-tracy bench bench-drawn bench-bake bench-reload bench-interface bench-replay

# Runs a sample game in a window. With no display, it draws the game to pictures.
demo:
	@sh .ci/setup cc devices vulkan
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY)$(filter-out Linux,$(shell uname -s)),)
	@sh .ci/setup x11
	$(PERRO) dev --path $(DEMO)
else
	rm -rf $(DEMO)/.output/frames
	$(PERRO) capture --path $(DEMO) --output $(DEMO)/.output/frames --fps 60 --duration 0.5 --width 1280 --supersample 1
	@echo "There is no display, so here is a picture: $$(ls $(CURDIR)/$(DEMO)/.output/frames/*.png | tail -n 1)"
endif

test:
	@sh .ci/setup cc rustfmt clippy devices vulkan x11 xvfb xdotool xclip ffmpeg python curl peers
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo test --locked --workspace

# Also runs the crates that hold unsafe code under AddressSanitizer.
# Naming the target keeps the sanitizer out of build scripts and procedural macros.
# The limit on nested calls measures the stack, so locals stay on the real one, and a little
# optimisation keeps the sanitizer's frames small enough for 512 calls to fit.
test-full: test test-docs size fuzz test-editor test-install test-samples test-tracy
	@sh .ci/setup nightly
	ASAN_OPTIONS=detect_stack_use_after_return=0 LSAN_OPTIONS=suppressions=$(CURDIR)/.ci/leaks \
		RUSTFLAGS=-Zsanitizer=address RUSTDOCFLAGS=-Zsanitizer=address \
		cargo +nightly test --locked --target $(HOST) --target-dir target/asan $(SANITIZED) \
		--config profile.dev.package.perro_scripting.opt-level=1

# Checks all of the other platforms that an x86-64 Linux machine can: see docs/platforms.md.
cross: export PATH := $(CURDIR)/target/cross/rust/bin:$(PATH)
cross: export PYTHONPATH := $(CURDIR)/target/peers
cross: export PYTHONDONTWRITEBYTECODE := 1
cross:
	@sh .ci/setup cc clippy devices python windows arm browser apk
	cargo build --locked --workspace --bin perro
	sh .ci/cross/rust $(CURDIR)/target/cross/rust wasm32-unknown-unknown $(RUN_ELSEWHERE) $(ONLY_CHECKED)
	python3 .ci/cross/web.py target/debug/perro
	python3 .ci/cross/native.py target/debug/perro $(RUN_ELSEWHERE)
	python3 .ci/cross/android.py target/debug/perro
	sh .ci/cross/types $(ONLY_CHECKED)

# Ships a new project with and without its window, and holds each to its limit in bytes.
size:
	@sh .ci/setup cc devices
	rm -rf $(EMPTY) && mkdir -p $(dir $(EMPTY))
	$(PERRO) new --path $(dir $(EMPTY)) --name $(notdir $(EMPTY))
	$(PERRO) build --path $(EMPTY)
	test $$(cat $(EMPTY)/.output/*/game | wc -c) -le 12000000
	$(PERRO) build --path $(EMPTY) --headless
	test $$(cat $(EMPTY)/.output/*/game | wc -c) -le 3000000

# Writes an archive whose programs need no checkout.
dist:
	@sh .ci/setup cc
	cargo build --locked --release -p perro_cli -p perro_bake --bins
	rm -rf target/dist && mkdir -p target/dist/$(DIST)/completions
	cp LICENSE README.md target/release/perro target/release/perro_cli target/release/perro-bake target/dist/$(DIST)
	for shell in bash zsh fish; do target/release/perro completions $$shell >target/dist/$(DIST)/completions/perro.$$shell || exit; done
	tar -czf target/dist/$(DIST).tar.gz -C target/dist $(DIST)
	rm -r target/dist/$(DIST)

test-docs:
	@sh .ci/setup cc
	RUSTDOCFLAGS='-D warnings' cargo doc --locked -p perro_api --no-deps

test-editor:
	@sh .ci/setup cc analyzer
	rm -rf $(EMPTY) && mkdir -p $(dir $(EMPTY))
	$(PERRO) new --path $(dir $(EMPTY)) --name $(notdir $(EMPTY))
	python3 .ci/editor.py target/release/perro $(EMPTY)

test-install: dist
	@sh .ci/setup devices vulkan
	sh .ci/install target/dist/$(DIST).tar.gz

test-samples:
	@sh .ci/setup cc rustfmt clippy devices vulkan python
	cargo build --locked --release -p perro_cli
	python3 .ci/samples.py target/release/perro

test-tracy:
	@sh .ci/setup cc lz4
	$(PERRO) build --headless --profile --path perf-scenes/faults
	/usr/bin/python3 .ci/tracy.py perf-scenes/faults/.output/*/game

# Fuzzes the archive reader and the scene parser, starting from the samples. libFuzzer needs c++.
fuzz:
	@sh .ci/setup cc nightly
	@command -v cargo-fuzz >/dev/null || cargo install --locked cargo-fuzz
	mkdir -p $(FUZZ)/corpus/archive $(FUZZ)/corpus/scene
	cp core/archive/samples/* core/baked/samples/* $(FUZZ)/corpus/archive
	cp cli/perro/tests/games/projects/conformance/res/probes/*.scn $(FUZZ)/corpus/scene
	for target in archive scene; do \
		cargo +nightly fuzz run --fuzz-dir $(FUZZ) $$target -- -max_total_time=$(FUZZ_SECONDS) -timeout=10 || exit; \
	done

# Times the baker on a project that holds all of CORPUS: cold, with no change, and after one edit.
bench-bake:
	@sh .ci/setup cc
	cargo build --locked --release -p perro_bake
	sh baker/bake/bench.sh target/release/perro-bake $(CORPUS)

# Times hot reload, and the way from `perro new` to a first frame.
bench-reload:
	@sh .ci/setup cc devices vulkan python
	cargo build --locked --release -p perro_cli
	/usr/bin/python3 bench/reload.py $(CURDIR)/target/release/perro

# Times the user interface and the mixer.
bench-interface:
	@sh .ci/setup cc devices vulkan python
	$(PERRO) build --path perf-scenes/interface
	/usr/bin/python3 bench/interface.py perf-scenes/interface/.output/*/game

# Times what a recording adds to a frame, and a server with 500 clients.
bench-replay:
	@sh .ci/setup cc python
	$(PERRO) build --headless --path perf-scenes/determinism
	$(PERRO) build --headless --path perf-scenes/server
	/usr/bin/python3 bench/replay.py perf-scenes/determinism/.output/*/game perf-scenes/server/.output/*/game

# Times the yardstick beside its peers. ARGS goes to perro_ratios: make bench ARGS="--mode scale"
bench:
	@sh .ci/setup cc
	$(PERRO) build --headless --path perf-scenes/yardstick
	$(PERRO) build --headless --path perf-scenes/parallel-chase
	$(PERRO) build --headless --path perf-scenes/pile-2d
	cargo build --locked --release --config 'profile.release.lto="thin"' --target-dir target -p perro_physics_bench
	cargo build --locked --release --manifest-path bench/peers/Cargo.toml --target-dir bench/peers/target --bin cpu
	cargo run --locked --release --config 'profile.release.package.perro_ratios.strip=true' -p perro_ratios -- $(ARGS)
	target/release/sleepers

# The same for the drawn cases, which need a real GPU. Bevy's renderer takes long to build.
bench-drawn:
	@sh .ci/setup cc devices
	$(PERRO) build --path perf-scenes/yardstick
	$(PERRO) build --path perf-scenes/lit
	cp $(FOX) perf-scenes/foxes/res/fox.glb
	$(PERRO) build --path perf-scenes/foxes
	cargo build --locked --release --manifest-path bench/peers/Cargo.toml --target-dir bench/peers/target --features gpu --bin gpu
	cargo run --locked --release -p perro_ratios -- --mode drawn $(ARGS)
