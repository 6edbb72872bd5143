// Object files, for the HSA runtime.

defvar MachineGFX900 = 0x2c;
defvar XnackSetting = (select FeatureXnackOn, 0x300, (select FeatureXnackOff, 0x200, 0x100));

def : ObjectFormat {
  let Machine = 224;
  let OSABI = 64;
  // Version 6 of the runtime's code objects.
  let ABIVersion = 4;
  let Flags = (or MachineGFX900, XnackSetting);
  let DataFixups = [DataFixup<4, R_AMDGPU_ABS32>, DataFixup<8, R_AMDGPU_ABS64>,
                    DistanceFixup<4, R_AMDGPU_REL32>, DistanceFixup<8, R_AMDGPU_REL64>];
  let Padding = [(END_CLAUSE)];
}

// Assembly says the same in a line at its top.
class TargetLine<string suffix> {
  string Text = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900"#suffix#"\"";
}

class TargetMark<dag guard, string suffix> : PreambleWhere<guard, [TargetLine<suffix>.Text]> {
  let Topic = "target";
}
def : TargetMark<(none_of FeatureXnackOn, FeatureXnackOff), "">;
def : TargetMark<(all_of FeatureXnackOn), ":xnack+">;
def : TargetMark<(all_of FeatureXnackOff), ":xnack-">;

class TargetDirective<string suffix, list<SubtargetFeature> on>
    : Directive<TargetLine<suffix>.Text, SwitchesFeatures> {
  let On = on;
  let Off = !listremove([FeatureXnackOn, FeatureXnackOff], on);
}
def : TargetDirective<"", []>;
def : TargetDirective<":xnack+", [FeatureXnackOn]>;
def : TargetDirective<":xnack-", [FeatureXnackOff]>;
