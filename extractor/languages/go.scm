(comment) @comment
[(interpreted_string_literal_content) (raw_string_literal_content)] @string
(import_spec) @import

; Parts
(parameter_list (_) @parameter)
(parameter_declaration name: (_) @parameter.name)
(variadic_parameter_declaration name: (_)? @parameter.name "..." @parameter.rest type: (_))
(func_literal) @closure
(return_statement (_) @returned)

; Defaults
(assignment_statement
  left: (_ . [(identifier) @key (selector_expression field: (_) @key)] .) "=" right: (_) @assigned)
(keyed_element key: (_) @key value: (_) @assigned)
(if_statement
  condition: (binary_expression left: (identifier) @_name "==" right: (int_literal))
  consequence: (block (statement_list . (assignment_statement left: (_) @key "=" right: (_) @fallback)))
  (#eq? @_name @key))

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
