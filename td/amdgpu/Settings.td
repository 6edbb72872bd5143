// The systems, features and attributes that an input may name.

def : KnownSystems<"amd amdhsa">;
def : HarmlessConstraints<"v s a I J A B C DA DB">;

// What every gfx900 has, and how a compiler might tune for it.
def : KnownFeatures<"16-bit-insts ci-insts cube-insts cumode cvt-pknorm-vop2-insts dpp "
    "enable-ds128 flat-address-space flat-for-global flat-global-insts fp64 gfx8-insts gfx9-insts "
    "lerp-inst load-store-opt promote-alloca qsad-insts s-memrealtime s-memtime-inst sad-insts">;
let Refusal = "a wave has 64 lanes" in
def : KnownFeatures<"-wavefrontsize64 wavefrontsize16 wavefrontsize32">;

// A function says which of a kernel's inputs it does without, and how large a launch may be. This
// code reads none of them.
def : KnownAttributes<"amdgpu-agpr-alloc amdgpu-flat-work-group-size amdgpu-ieee=true "
    "amdgpu-implicitarg-num-bytes amdgpu-max-num-workgroups amdgpu-memory-bound "
    "amdgpu-no-cluster-id-x amdgpu-no-cluster-id-y amdgpu-no-cluster-id-z "
    "amdgpu-no-completion-action amdgpu-no-default-queue amdgpu-no-dispatch-id "
    "amdgpu-no-dispatch-ptr amdgpu-no-flat-scratch-init amdgpu-no-heap-ptr amdgpu-no-hostcall-ptr "
    "amdgpu-no-implicitarg-ptr amdgpu-no-lds-kernel-id amdgpu-no-multigrid-sync-arg "
    "amdgpu-no-queue-ptr amdgpu-no-workgroup-id-x amdgpu-no-workgroup-id-y "
    "amdgpu-no-workgroup-id-z amdgpu-no-workitem-id-x amdgpu-no-workitem-id-y "
    "amdgpu-no-workitem-id-z amdgpu-unsafe-fp-atomics amdgpu-wave-limiter amdgpu-waves-per-eu">;
def : KnownModuleFlags<"amdgpu_code_object_version amdgpu_printf_kind amdhsa_code_object_version">;

// Whether a memory instruction may be run again after a page fault. The code is right either way,
// and the mark tells the loader which was asked for.
def FeatureXnackOn : SubtargetFeature<"xnack-on", "Mark the code as needing XNACK">;
def FeatureXnackOff : SubtargetFeature<"xnack-off", "Mark the code as needing XNACK to be off">;
def : KnownFeatures<"+xnack", [FeatureXnackOn]>;
def : KnownFeatures<"-xnack", [FeatureXnackOff]>;
def : UnsupportedFeatures<(all_of FeatureXnackOn, FeatureXnackOff), "xnack is both on and off">;
