(comment) @comment
[(interpreted_string_literal_content) (raw_string_literal_content)] @string
(import_spec) @import

; Definitions
(function_declaration name: (_) @name parameters: (_) @parameters result: (_)? @returns) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (pointer_type (type_identifier) @owner)
    (generic_type type: (_) @owner)
    (pointer_type (generic_type type: (_) @owner))]))
  name: (_) @name parameters: (_) @parameters result: (_)? @returns) @function
(method_elem name: (_) @name parameters: (_) @parameters result: (_)? @returns) @function
(type_spec
  name: (_) @name
  type: (struct_type (field_declaration_list (field_declaration !name type: (_) @bases)))) @class
(type_spec name: (_) @name type: (interface_type (type_elem) @bases)) @class
(type_spec name: (_) @name type: [(struct_type) (interface_type)]) @class
(type_spec name: (_) @name type: (_) @bases) @type
(type_alias name: (_) @name type: (_) @bases) @type
(field_declaration name: (_) @name type: (_) @returns) @variable
(const_spec name: (identifier) @name value: (_)? @value) @variable
(var_spec name: (identifier) @name value: (_)? @value) @variable
(func_literal) @body
